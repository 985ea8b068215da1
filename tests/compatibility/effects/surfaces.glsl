vec4 shade(Surface s) { return s.color * $glow; }
