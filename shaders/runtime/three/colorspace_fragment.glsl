// From linear light to sRGB, which is the output of a three.js renderer unless it is told otherwise.
gl_FragColor.rgb = mix(12.92 * gl_FragColor.rgb,
                       1.055 * pow(max(gl_FragColor.rgb, 0.0), vec3(1.0 / 2.4)) - 0.055,
                       step(0.0031308, gl_FragColor.rgb));
