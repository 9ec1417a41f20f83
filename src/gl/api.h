// EGL and OpenGL, as glad loads them. Their functions can be called once a context has been made.
#pragma once

#ifdef FX_PREBUILT_GLAD // which has only OpenGL, so EGL is linked
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glad/glad.h>
#else
#include <glad/egl.h>
#include <glad/gl.h>
#endif
