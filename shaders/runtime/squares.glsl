// A point for each of some squares of a grid, or else one triangle that covers the viewport.

layout(location = 0) in vec2 square; // its column and row
uniform vec2 fx_pitch;               // a square's share of the viewport; 0 for the triangle

void main() {
    vec2 corner = 2.0 * vec2(gl_VertexID == 1, gl_VertexID == 2);
    gl_Position = vec4(2.0 * (fx_pitch.x > 0.0 ? (square + 0.5) * fx_pitch : corner) - 1.0, 0.0, 1.0);
}
