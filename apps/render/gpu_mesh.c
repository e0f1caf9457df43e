#include "render/gpu_mesh.h"

/* Makes a buffer that feeds these attributes, from `*location` on. Returns its stride. */
static GLsizei add_attributes(GLuint *out_buffer, const uint8_t *widths, GLuint divisor,
                              GLuint *location)
{
    glGenBuffers(1, out_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, *out_buffer);
    GLsizei stride = 0;
    for (const uint8_t *width = widths; *width; width++) {
        stride += *width * (GLsizei)sizeof(float);
    }
    uintptr_t offset = 0;
    for (const uint8_t *width = widths; *width; width++, ++*location) {
        glEnableVertexAttribArray(*location);
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer. */
        glVertexAttribPointer(*location, *width, GL_FLOAT, GL_FALSE, stride, (void *)offset);
        glVertexAttribDivisor(*location, divisor);
        offset += *width * sizeof(float);
    }
    return stride;
}

gpu_mesh gpu_mesh_create(const vertex_layout *layout)
{
    gpu_mesh made = {.instance_count = 1};
    glGenVertexArrays(1, &made.array);
    glBindVertexArray(made.array);
    glGenBuffers(1, &made.indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, made.indices);
    GLuint location = 0;
    made.vertex_size = add_attributes(&made.vertices, layout->vertex, 0, &location);
    made.instance_size = add_attributes(&made.instances, layout->instance, 1, &location);
    return made;
}

void gpu_mesh_destroy(gpu_mesh *uploaded)
{
    const GLuint buffers[] = {uploaded->vertices, uploaded->indices, uploaded->instances};
    glDeleteBuffers(3, buffers);
    glDeleteVertexArrays(1, &uploaded->array);
}

static void upload(GLenum binding, GLuint name, const buffer *data, GLsizei item_size, GLenum usage)
{
    glBindBuffer(binding, name);
    glBufferData(binding, (GLsizeiptr)data->count * item_size, data->items, usage);
}

void gpu_mesh_set_triangles(gpu_mesh *uploaded, const mesh *triangles, GLenum usage)
{
    glBindVertexArray(uploaded->array);
    upload(GL_ARRAY_BUFFER, uploaded->vertices, &triangles->vertices, uploaded->vertex_size, usage);
    upload(GL_ELEMENT_ARRAY_BUFFER, uploaded->indices, &triangles->indices, sizeof(GLuint), usage);
    uploaded->index_count = (GLsizei)triangles->indices.count;
}

void gpu_mesh_set_instances(gpu_mesh *uploaded, const buffer *instances)
{
    upload(GL_ARRAY_BUFFER, uploaded->instances, instances, uploaded->instance_size,
           GL_STREAM_DRAW);
    uploaded->instance_count = (GLsizei)instances->count;
}

void gpu_mesh_draw(const gpu_mesh *uploaded)
{
    if (uploaded->index_count > 0 && uploaded->instance_count > 0) {
        glBindVertexArray(uploaded->array);
        glDrawElementsInstanced(GL_TRIANGLES, uploaded->index_count, GL_UNSIGNED_INT, NULL,
                                uploaded->instance_count);
    }
}

void gpu_mesh_draw_range(const gpu_mesh *uploaded, uint32_t first, uint32_t count)
{
    glBindVertexArray(uploaded->array);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer. */
    glDrawElements(GL_TRIANGLES, (GLsizei)count, GL_UNSIGNED_INT, (void *)(first * sizeof(GLuint)));
}
