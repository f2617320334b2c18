// Highlights and rim light on models. The formulas are those of skin_ps20b.fxc in the Source SDK.
#if defined(FEATURE_phong) && defined(LIGHT_probe)
  uniform sampler2D phongExponentMap;
  uniform float phongexponent;
  uniform float phongboost;
  uniform vec3 phongtint;
  uniform vec3 phongfresnelranges;
  uniform float rimlightexponent;
  uniform float rimlightboost;

  vec3 highlights(vec3 worldNormal, vec3 worldToEye, float mask, vec3 albedo, vec2 uv) {
    vec3 point = (toLightSpace * vec4(vPoint, 1.0)).xyz;
    vec3 normal = inLightSpace(worldNormal);
    vec3 toEye = inLightSpace(worldToEye);
    #ifdef HAS_phongExponent
      vec4 stored = texture(phongExponentMap, uv);
    #else
      vec4 stored = vec4(0.0, 0.0, 0.0, 1.0);
    #endif
    float exponent = phongexponent > 0.0 ? phongexponent : 1.0 + 149.0 * stored.r;

    vec3 mirrored = reflect(-toEye, normal);
    vec3 specular = vec3(0.0);
    vec3 rim = vec3(0.0);
    for (int slot = 0; slot < CUBE_SIDES; slot++) {
      Light light = directLight(vProbe, slot, point);
      float aim = clamp(dot(mirrored, light.direction), 1e-6, 1.0);
      vec3 arriving = light.color * saturated(dot(normal, light.direction));
      specular += arriving * pow(aim, exponent);
      rim += arriving * pow(aim, max(rimlightexponent, 1.0));
    }
    float grazing = pow(1.0 - saturated(dot(normal, toEye)), 2.0);
    vec3 ranges = phongfresnelranges;
    float fresnel = grazing < 0.5 ? mix(ranges.x, ranges.y, 2.0 * grazing)
                                  : mix(ranges.y, ranges.z, 2.0 * grazing - 1.0);
    specular *= phongboost * mask * fresnel;
    #ifdef FEATURE_rim
      float rimShare = grazing * grazing;
      #ifdef FEATURE_exponentAlphaMasksRim
        rimShare *= stored.a;
      #endif
      specular = max(specular, rim * rimShare);
      specular += ambientLight(vProbe, toEye) * rimlightboost * saturated(rimShare * normal.y);
    #endif
    #ifdef FEATURE_albedoTintsPhong
      specular *= mix(vec3(1.0), albedo, stored.g);
    #endif
    return specular * phongtint;
  }
#endif
