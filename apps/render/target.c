#include "render/target.h"

#include <epoxy/gl.h>

#include "base/check.h"

plumb_status target_resize(render_target *target, int width, int height, int samples,
                           plumb_error *error)
{
    if (target->width == width && target->height == height && target->samples == samples) {
        return PLUMB_OK;
    }
    target_destroy(target);
    *target = (render_target){.width = width, .height = height, .samples = samples};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glGenRenderbuffers(2, target->buffers);
    const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT24};
    const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, target->buffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, formats[i], width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER,
                                  target->buffers[i]);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        target_destroy(target);
        return PL_FAIL(error, PLUMB_ERROR_SYSTEM, "",
                       "OpenGL cannot draw %d by %d pixels here; try a smaller size", width,
                       height);
    }
    return PLUMB_OK;
}

void target_destroy(render_target *target)
{
    if (target->framebuffer) {
        glDeleteFramebuffers(1, &target->framebuffer);
        glDeleteRenderbuffers(2, target->buffers);
    }
    *target = (render_target){0};
}

void target_copy(const render_target *from, const render_target *to)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glBlitFramebuffer(0, 0, from->width, from->height, 0, 0, to->width, to->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void target_read(const render_target *target, uint8_t *out_pixels)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, target->width, target->height, GL_RGB, GL_UNSIGNED_BYTE, out_pixels);
}
