
// What a shader from another host is given. Its translation follows this, and then stage.glsl.

float fxhost_time;
float fxhost_frame;
vec2 fxhost_pixel; // from the bottom left
vec2 fxhost_uv;    // the same, from 0 to 1
bool fxhost_discarded = false;

#if FXHOST_IS_BUFFER
void fxhost_discard() {
    discard;
}
#else
// A pixel of the image is made clear instead, so that what lies under it is still painted.
void fxhost_discard() {
    fxhost_discarded = true;
}

// The image is drawn top row first.
#define dFdy(value) (-dFdy(value))
#endif

