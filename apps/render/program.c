#include "render/program.h"

#include "base/check.h"
#include "render/shaders.h"
#include "render/textures.h"

static plumb_status attach(GLuint program, GLenum stage, const char *variant, bool fine,
                           const char *first, const char *second, plumb_error *error)
{
    const char *pieces[] = {"#version 330 core\n#define ",
                            variant,
                            fine ? "\n#define FINE\n" : "\n",
                            shader_common_glsl,
                            "#line 1\n",
                            first,
                            "#line 1\n",
                            second ? second : ""};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, sizeof pieces / sizeof *pieces, pieces, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[160] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled ? PLUMB_OK
                    : PL_FAIL(error, PLUMB_ERROR_SYSTEM, "", "a shader did not compile: %s", log);
}

static void assign_units(GLuint program)
{
    glUseProgram(program);
    for (int unit = 0; unit < UNIT_COUNT; unit++) {
        glUniform1i(glGetUniformLocation(program, texture_unit_names[unit]), unit);
    }
}

plumb_status program_build(const program_source *source, bool fine, GLuint *out_program,
                           plumb_error *error)
{
    GLuint program = *out_program = glCreateProgram();
    PL_TRY(attach(program, GL_VERTEX_SHADER, source->variant, fine, source->vertex, NULL, error));
    PL_TRY(attach(program, GL_FRAGMENT_SHADER, source->variant, fine, source->fragment[0],
                  source->fragment[1], error));
    glLinkProgram(program);
    GLint linked = 0;
    char log[160] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!linked) {
        return PL_FAIL(error, PLUMB_ERROR_SYSTEM, "", "the shaders did not link: %s", log);
    }
    assign_units(program);
    return PLUMB_OK;
}
