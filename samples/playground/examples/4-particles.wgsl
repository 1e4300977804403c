// Particles. Move `mass` to after `position`, and watch the padding shrink.
struct Particle {
    mass: f32,
    position: vec3f,
    velocity: vec3f,
}

struct World {
    step: f32,
    attractors: array<vec4f, 8>,
}

@group(0) @binding(0) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(1) var<uniform> world: World;

override width = 64u;

// The generated code clamps each index that it cannot prove to be in range.
@compute @workgroup_size(width)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&particles) {
        return;
    }
    let particle = &particles[id.x];
    var force = vec3f();
    for (var i = 0; i < 8; i++) {
        let offset = world.attractors[i].xyz - particle.position;
        force += world.attractors[i].w * offset / pow(dot(offset, offset) + 0.01, 1.5);
    }
    particle.velocity += force / particle.mass * world.step;
    particle.position += particle.velocity * world.step;
}
