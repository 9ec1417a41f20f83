// The image of a shader that reads its own last frame, and so is drawn as a buffer.

uniform sampler2D backbuffer;

vec4 fxhost_run() {
    return texelFetch(backbuffer, ivec2(fxhost_pixel), 0);
}
