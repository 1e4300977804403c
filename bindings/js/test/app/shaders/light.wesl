struct Light { power: f32, color: vec3f }

@if(BRIGHT) fn radiance(light: Light) -> vec3f { return light.color * light.power * 10; }
@else fn radiance(light: Light) -> vec3f { return light.color * light.power; }
