/* A task that is started from a progress callback runs at once, and leaves the task around it alone. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sunfleck.h"

#define CHECK(holds) ((holds) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, sunfleck_get_last_error()), exit(1)))
#define OK(call) CHECK((call) == SUNFLECK_STATUS_OK)

enum { SIDE = 4, FLOATS = SIDE * SIDE * 4 };

static int nested_calls;

static SunfleckEngine* make_engine(void) {
    SunfleckEngine* engine;
    SunfleckEngineDesc desc = SUNFLECK_ENGINE_DESC_INIT;
    desc.width = desc.height = SIDE;
    OK(sunfleck_create_engine(&desc, &engine));
    return engine;
}

static void render(SunfleckEngine* engine, uint32_t samples, const SunfleckProgress* progress, float* radiance) {
    SunfleckRenderOptions options = SUNFLECK_RENDER_OPTIONS_INIT;
    size_t count;
    options.samples = samples;
    OK(sunfleck_render(engine, &options, progress));
    OK(sunfleck_read_radiance(engine, radiance, FLOATS, &count));
}

static bool meddle(float fraction, void* engine) {
    const float red[] = {1, 0, 0};
    SunfleckTexture texture;
    SunfleckRayHit hit = SUNFLECK_RAY_HIT_INIT;
    float radiance[FLOATS];
    if (fraction == 0 || nested_calls++ > 0) return true;
    OK(sunfleck_save_image(engine, "so-far.png", NULL, NULL));
    OK(sunfleck_load_texture(engine, "so-far.png", NULL, &texture));
    OK(sunfleck_set_environment_color(engine, red));
    OK(sunfleck_pick(engine, 1, 1, &hit));
    render(engine, 1, NULL, radiance);
    CHECK(radiance[0] > 0.99f && radiance[1] == 0);
    return true;
}

int main(void) {
    SunfleckEngine* engines[] = {make_engine(), make_engine()};
    const SunfleckProgress progress = {meddle, engines[1]};
    float alone[FLOATS], disturbed[FLOATS];
    render(engines[0], 200, NULL, alone);
    render(engines[1], 200, &progress, disturbed);
    CHECK(nested_calls > 1 && memcmp(alone, disturbed, sizeof alone) == 0);
    sunfleck_destroy_engine(engines[0]);
    sunfleck_destroy_engine(engines[1]);
    return 0;
}
