// The adapter on a Jolt world that is made as a game makes one.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "game.hpp"
#include "plumb/jolt.h"

namespace {

enum : JPH::ObjectLayer { SCENERY = 100, PROPS = 200 };

struct Game : JPH::ContactListener {
    Game()
    {
        trees.MapObjectToBroadPhaseLayer(SCENERY, JPH::BroadPhaseLayer(0));
        trees.MapObjectToBroadPhaseLayer(PROPS, JPH::BroadPhaseLayer(1));
        system.Init(64, 0, 64, 64, trees, tree_filter, pair_filter);
        system.SetContactListener(this);
        plumb_jolt_def def;
        assert_ok(plumb_jolt_def_init(&def, sizeof def));
        def.system = &system;
        def.layer_of = [](void *, uint32_t layer) { return layer / SCENERY; };
        assert_ok(plumb_jolt_create(&def, &adapter, nullptr));
        host = plumb_jolt_host(adapter);
    }

    ~Game() override { plumb_jolt_destroy(adapter); }

    void OnContactAdded(const JPH::Body &, const JPH::Body &, const JPH::ContactManifold &,
                        JPH::ContactSettings &) override
    {
        contacts++;
    }

    JPH::Body &add(const JPH::Shape *shape, float height, JPH::ObjectLayer layer)
    {
        auto motion = layer == PROPS ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static;
        JPH::BodyCreationSettings settings(shape, {0, height, 0}, JPH::Quat::sIdentity(), motion,
                                           layer);
        settings.mLinearDamping = 0;
        JPH::Body *body = system.GetBodyInterface().CreateBody(settings);
        system.GetBodyInterface().AddBody(body->GetID(), JPH::EActivation::Activate);
        return *body;
    }

    void step() { system.Update(DT, 1, &scratch, &jobs); }

    JPH::BroadPhaseLayerInterfaceTable trees{PROPS + 1, 2};
    JPH::ObjectVsBroadPhaseLayerFilter tree_filter;
    JPH::ObjectLayerPairFilter pair_filter;
    JPH::TempAllocatorMalloc scratch;
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system;
    plumb_jolt *adapter = nullptr;
    const plumb_host *host = nullptr;
    int contacts = 0;
};

plumb_body_id id_of(const JPH::Body &body)
{
    return plumb_jolt_body_id(body.GetID().GetIndexAndSequenceNumber());
}

JPH::Shape *cube() { return new JPH::BoxShape(JPH::Vec3::sReplicate(0.5f)); }

void ids_convert_both_ways(void **)
{
    Game game;
    JPH::Body &crate = game.add(cube(), 0, PROPS);
    assert_true(JPH::BodyID(plumb_jolt_native_id(id_of(crate))) == crate.GetID());
    assert_int_equal(plumb_jolt_body_id(JPH::BodyID::cInvalidBodyID).bits, 0);
    assert_true(JPH::BodyID(plumb_jolt_native_id({})).IsInvalid());
    game.system.GetBodyInterface().RemoveBody(crate.GetID());
    assert_int_equal(state_of(game.host, id_of(crate)).motion, PLUMB_MOTION_MISSING);
}

void a_field_replaces_gravity_and_the_listener_still_hears(void **)
{
    Game game;
    game.add(cube(), 2, SCENERY);
    JPH::Body &crate = game.add(cube(), 0, PROPS);
    crate.GetMotionProperties()->SetGravityFactor(2);
    lift_for_a_second(game.host, id_of(crate), [&] { game.step(); });
    assert_near(crate.GetPosition().GetY(), 1, 0.03);
    assert_int_equal(game.contacts, 1);
    assert_near(crate.GetMotionProperties()->GetGravityFactor(), 2, 0);
}

void destroying_the_adapter_leaves_nothing_behind(void **)
{
    Game game;
    JPH::Body &crate = game.add(cube(), 0, PROPS);
    take_hold_of(game.host, id_of(crate));
    game.step();
    assert_near(crate.GetLinearVelocity().GetY(), 0, 0);
    plumb_jolt_destroy(game.adapter);
    game.adapter = nullptr;
    game.step();
    assert_near(crate.GetLinearVelocity().GetY(), -EARTH_GRAVITY * DT, 1e-6);
    assert_true(game.system.GetConstraints().empty());
}

void layers_are_mapped_and_sensors_are_invisible(void **)
{
    Game game;
    JPH::Body &body = game.add(cube(), 0, SCENERY);
    assert_int_equal(traits_of(game.host, id_of(body)).layer, 1);
    assert_int_equal(queries_that_see_the_origin(game.host, 1u << 1), QUERY_KINDS);
    assert_int_equal(queries_that_see_the_origin(game.host, ~(1u << 1)), 0);
    body.SetIsSensor(true);
    assert_int_equal(queries_that_see_the_origin(game.host, PLUMB_ALL_LAYERS), 0);
}

void scaled_and_other_shapes_are_gathered(void **)
{
    Game game;
    const float heights[16] = {};
    game.add(new JPH::ScaledShape(cube(), {-1, 2, 3}), 0, SCENERY);
    game.add(JPH::TaperedCylinderShapeSettings(1, 0, 1, 0).Create().Get(), 0, SCENERY);
    game.add(
        JPH::HeightFieldShapeSettings(heights, {-1, 0, -1}, JPH::Vec3::sOne(), 4).Create().Get(), 0,
        SCENERY);
    assert_box_cone_and_terrain(game.host);
}

void an_overlap_follows_a_change_of_mesh(void **)
{
    Game game;
    JPH::TriangleList triangle = {
        {JPH::Float3(-1, 1, -1), JPH::Float3(0, 1, 1), JPH::Float3(1, 1, -1)}};
    JPH::Ref<JPH::Shape> mesh = JPH::MeshShapeSettings(triangle).Create().Get();
    JPH::Body &body = game.add(mesh, 0, SCENERY);
    for (float scale : {1.0f, 1.25f, -1.0f}) {
        game.system.GetBodyInterface().SetShape(body.GetID(),
                                                new JPH::ScaledShape(mesh, {1, scale, 1}), false,
                                                JPH::EActivation::DontActivate);
        plumb_shape ball = ball_part(2).shape;
        plumb_pose origin = pose_identity();
        plumb_query_filter filter = {PLUMB_ALL_LAYERS, {}};
        plumb_hit hit;
        assert_int_equal(HOST(game.host, overlap, &ball, &origin, 0, &filter, &hit, 1), 1);
        assert_vec3_near(hit.position, v3(0, scale, 0), 1e-5);
    }
}

void a_system_is_required(void **)
{
    plumb_jolt_def def;
    assert_ok(plumb_jolt_def_init(&def, sizeof def));
    plumb_jolt *adapter = nullptr;
    plumb_error error;
    assert_int_equal(plumb_jolt_create(&def, &adapter, &error), PLUMB_ERROR_NULL);
    assert_string_equal(error.field, "system");
    JPH::PhysicsSystem unready;
    def.system = &unready;
    assert_int_equal(plumb_jolt_create(&def, &adapter, &error), PLUMB_ERROR_ORDER);
}

} // namespace

int main()
{
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
    const CMUnitTest tests[] = {
        cmocka_unit_test(ids_convert_both_ways),
        cmocka_unit_test(a_field_replaces_gravity_and_the_listener_still_hears),
        cmocka_unit_test(destroying_the_adapter_leaves_nothing_behind),
        cmocka_unit_test(layers_are_mapped_and_sensors_are_invisible),
        cmocka_unit_test(scaled_and_other_shapes_are_gathered),
        cmocka_unit_test(an_overlap_follows_a_change_of_mesh),
        cmocka_unit_test(a_system_is_required),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
