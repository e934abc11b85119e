/* A log callback may call the engine, whichever call or thread made the record. */

#define _POSIX_C_SOURCE 200809L

#include <assert.h>
#include <string.h>
#include <sunfleck.h>
#include <unistd.h>

static SunfleckEngine* engine = NULL;
static int warnings = 0, compilations = 0;

static void hear(SunfleckLogLevel level, const char* message, void* user_data) {
    SunfleckStatistics statistics = SUNFLECK_STATISTICS_INIT;
    (void)user_data;
    assert(sunfleck_get_statistics(engine, &statistics) == SUNFLECK_STATUS_OK);
    warnings += level == SUNFLECK_LOG_LEVEL_WARNING && strstr(message, "absent.png");
    compilations += strstr(message, "compiled") != NULL;
}

int main(int count, char** arguments) {
    SunfleckEngineDesc desc = SUNFLECK_ENGINE_DESC_INIT;
    SunfleckRenderOptions options = SUNFLECK_RENDER_OPTIONS_INIT;
    SunfleckRayHit hit = SUNFLECK_RAY_HIT_INIT;
    desc.width = desc.height = options.samples = 1;
    /* A deadlock must fail the test, and not hang it. */
    alarm(300);
    assert(count == 2 && !sunfleck_create_engine(&desc, &engine));
    assert(!sunfleck_set_log_callback(hear, NULL, SUNFLECK_LOG_LEVEL_DEBUG));
    assert(!sunfleck_load_scene(engine, arguments[1], NULL, NULL, NULL, NULL) && warnings == 1);
    assert(!sunfleck_pick(engine, 0.5f, 0.5f, &hit) && compilations > 0);
    compilations = 0;
    assert(!sunfleck_render(engine, &options, NULL) && compilations > 0);
    assert(!sunfleck_set_log_callback(NULL, NULL, SUNFLECK_LOG_LEVEL_ERROR));
    sunfleck_destroy_engine(engine);
    return 0;
}
