
// Before Mesa 25, llvmpipe gives all the loops of a shader one budget of iterations. Once that is
// spent, each loop runs once. This loop comes last, and drops the pixel if it is cut short.

uniform int fxguard_rounds = 2; // a uniform, so that the loop is not unrolled

void fxguard_check() {
    int fxguard_done = 0;
    while (fxguard_done < fxguard_rounds)
        fxguard_done++;
    if (fxguard_done != fxguard_rounds)
        discard;
}
