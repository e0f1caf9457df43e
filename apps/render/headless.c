#include "render/headless.h"

#include <epoxy/egl.h>

#include "base/check.h"

#define REMEDY "on Debian, install libegl1, libegl-mesa0 and libgl1-mesa-dri"

static EGLDisplay open_display(void)
{
    /* libepoxy aborts on a call that the system lacks, so ask first. */
    if (!epoxy_has_egl()) {
        return EGL_NO_DISPLAY;
    }
    EGLDisplay display = epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")
                             ? eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL)
                             : eglGetDisplay(EGL_DEFAULT_DISPLAY);
    return display && eglInitialize(display, NULL, NULL) ? display : EGL_NO_DISPLAY;
}

plumb_status headless_open(headless *out, plumb_error *error)
{
    *out = (headless){.display = open_display()};
    if (!out->display) {
        return PL_FAIL(error, PLUMB_ERROR_SYSTEM, "",
                       "drawing with no display needs EGL, which did not start; " REMEDY);
    }
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                             3,
                             EGL_CONTEXT_MINOR_VERSION,
                             3,
                             EGL_CONTEXT_OPENGL_PROFILE_MASK,
                             EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                             EGL_NONE};
    if (eglBindAPI(EGL_OPENGL_API)) {
        out->context = eglCreateContext(out->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    }
    if (!out->context ||
        !eglMakeCurrent(out->display, EGL_NO_SURFACE, EGL_NO_SURFACE, out->context)) {
        return PL_FAIL(error, PLUMB_ERROR_SYSTEM, "",
                       "EGL has no OpenGL 3.3 here (error 0x%04x); " REMEDY, eglGetError());
    }
    return PLUMB_OK;
}

void headless_close(headless *opened)
{
    if (opened->context) {
        eglMakeCurrent(opened->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(opened->display, opened->context);
    }
    if (opened->display) {
        eglTerminate(opened->display);
        eglReleaseThread();
    }
    *opened = (headless){0};
}
