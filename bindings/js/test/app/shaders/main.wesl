import package::light::{Light, radiance};

struct Scene { turn: mat3x3f, lights: array<Light> }
struct Total { count: u32, color: vec3f }

@group(0) @binding(0) var<storage> scene: Scene;
@group(0) @binding(1) var<storage, read_write> total: Total;

@compute @workgroup_size(1)
fn add_lights() {
    total.count = arrayLength(&scene.lights);
    for (var i = 0u; i < total.count; i++) {
        total.color += scene.turn * radiance(scene.lights[i]);
    }
}
