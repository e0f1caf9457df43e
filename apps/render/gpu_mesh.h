/* A mesh and its instances, in OpenGL's buffers. */
#ifndef RENDER_GPU_MESH_H
#define RENDER_GPU_MESH_H

#include <epoxy/gl.h>

#include "render/mesh.h"

/* How many floats each attribute has, in the order of their locations; a 0 ends each list. */
typedef struct vertex_layout {
    uint8_t vertex[5], instance[5];
} vertex_layout;

typedef struct gpu_mesh {
    GLuint array, vertices, indices, instances;
    GLsizei vertex_size, instance_size;
    GLsizei index_count, instance_count;
} gpu_mesh;

/* It has one instance, until it is given others. */
gpu_mesh gpu_mesh_create(const vertex_layout *layout);
void gpu_mesh_destroy(gpu_mesh *uploaded);
void gpu_mesh_set_triangles(gpu_mesh *uploaded, const mesh *triangles, GLenum usage);
void gpu_mesh_set_instances(gpu_mesh *uploaded, const buffer *instances);
void gpu_mesh_draw(const gpu_mesh *uploaded);
/* Draws some of its indices, once. */
void gpu_mesh_draw_range(const gpu_mesh *uploaded, uint32_t first, uint32_t count);

#endif
