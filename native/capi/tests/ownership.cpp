// What the C++ header adds to the C API: scopes, exceptions and containers.

#include <cassert>
#include <sunfleck.hpp>

template <class Exception, class Call> static Exception thrown(Call call) {
    try {
        call();
    } catch (const Exception& exception) {
        return exception;
    }
    std::abort();
}

static void results_own_their_memory(sunfleck::Engine& engine) {
    sunfleck::MaterialDesc desc;
    desc.name = "first";
    auto first = engine.create_material(desc);
    desc.name = "other";
    auto second = engine.create_material(desc);
    desc = engine.get_material(first);
    const char* name = engine.get_material(second).name;
    engine.set_material(first, desc);
    assert(std::string(name) == "other" && std::string(engine.get_material(first).name) == "first");

    auto gems = sunfleck::list_gems();
    assert(std::string(sunfleck::list_gems().back().name) == gems.back().name);

    sunfleck::CrowdDesc small;
    small.capacity = 4;
    auto crowd = engine.own(engine.create_crowd(small));
    auto older = engine.spawn_agents(crowd, std::array<float, 4>{0, 0, 1, 1});
    auto newer = engine.spawn_agents(crowd, std::array<float, 2>{2, 2});
    assert(older.ids_count == 2 && older.ids[0] != newer.ids[0] && older.ids[1] != newer.ids[0]);
}

static void a_struct_that_is_left_out_keeps_its_values(sunfleck::Engine& engine) {
    sunfleck::SkyDesc sky;
    sunfleck::EnvironmentSettings bright;
    bright.intensity = 3;
    engine.set_sky(sky, bright);
    sky.haze = 2;
    engine.set_sky(sky);
    assert(engine.get_sky().haze == 2 && engine.get_environment_settings().intensity == 3);
    engine.clear_environment();
}

int main() {
    sunfleck::EngineDesc desc;
    desc.width = desc.height = 4;
    sunfleck::Engine first(desc);
    sunfleck::Engine engine = std::move(first);

    sunfleck::Node gone;
    {
        std::vector<sunfleck::Owned<sunfleck::Node>> owned;
        for (int count = 0; count < 3; count++) owned.push_back(engine.own(engine.create_node()));
        gone = owned[1];
        engine.set_positions(engine.get_children(), std::vector<float>{1, 2, 3, 4, 5, 6, 7, 8, 9});
        assert(engine.get_children()[1] == gone && engine.get_position(gone)[2] == 6);
    }
    assert(engine.get_children().empty() && engine.get_warnings().empty());
    assert(thrown<sunfleck::Error>([&] { engine.set_name(gone, std::string("late")); }).status == SUNFLECK_STATUS_INVALID_HANDLE);

    results_own_their_memory(engine);
    a_struct_that_is_left_out_keeps_its_values(engine);

    engine.set_environment_color({1, 2, 4});
    assert(thrown<int>([&] { engine.render(sunfleck::RenderOptions(), [](float) -> bool { throw 7; }); }) == 7);
    engine.render();
    assert(engine.read_radiance().size() == 64 && engine.read_radiance()[2] > 3.99f);
    assert(sunfleck::list_adapters().at(0).max_texture_size >= 2048);
}
