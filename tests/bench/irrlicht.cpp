// irrlicht COUNT: prints the nanoseconds a particle that Irrlicht 1.8 takes to step fountain.ini's
// nearest equivalent. It has no drag and only two colours, and its vertices are not built here.
#include <irrlicht.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

using namespace irr;

constexpr int NODE_PARTICLES = 10000; // a node refuses to hold more than 16,250
constexpr int ROUNDS = 15, WARM_FRAMES = 200;

// Affectors are the only ones who are told how many particles there are.
struct census : scene::IParticleAffector {
    long total = 0;
    void affect(u32, scene::SParticle *, u32 count) override { total += count; }
    scene::E_PARTICLE_AFFECTOR_TYPE getType() const override { return scene::EPAT_NONE; }
};

// Irrlicht's units are milliseconds. Its point emitter gives one particle a step at most.
scene::ISceneNode *add_fountain(scene::ISceneManager &world, u32 rate, census &counter) {
    const video::SColor young(255, 255, 255, 153), old(0, 77, 0, 0);
    const core::aabbox3df nozzle(0, 0, 0, 0.01F, 0.01F, 0.01F);
    auto *node = world.addParticleSystemSceneNode(false);
    node->setEmitter(node->createBoxEmitter(nozzle, {0, 0.0065F, 0}, rate, rate, young, young, 1000, 3000, 25));
    node->addAffector(node->createGravityAffector({0, -0.004F, 0}, 3000));
    node->addAffector(node->createFadeOutParticleAffector(old, 3000));
    node->addAffector(node->createScaleParticleAffector({-2, -2}));
    node->addAffector(&counter);
    return node;
}

} // namespace

int main(int argc, char **argv) {
    const int count = argc == 2 ? std::atoi(argv[1]) : 0;
    SIrrlichtCreationParameters settings;
    settings.DriverType = video::EDT_NULL;
    settings.LoggingLevel = ELL_NONE;
    IrrlichtDevice *device = count > 0 ? createDeviceEx(settings) : nullptr;
    if (!device) return 1;
    device->getSceneManager()->addCameraSceneNode();
    device->getTimer()->stop();

    census counter;
    std::vector<scene::ISceneNode *> nodes((count + NODE_PARTICLES - 1) / NODE_PARTICLES);
    for (auto &node : nodes) node = add_fountain(*device->getSceneManager(), count / nodes.size() / 2, counter);

    u32 frame = 0;
    const auto run = [&](int frames) {
        for (const u32 end = frame + frames; frame < end;) {
            device->getTimer()->setTime(1 + ++frame * 1000 / 60);
            for (auto *node : nodes) node->OnRegisterSceneNode();
        }
    };
    run(WARM_FRAMES);
    std::vector<double> samples;
    while (samples.size() < ROUNDS) {
        counter.total = 0;
        const auto start = std::chrono::steady_clock::now();
        run(std::max(2, 1000000 / count));
        const std::chrono::duration<double, std::nano> spent = std::chrono::steady_clock::now() - start;
        samples.push_back(spent.count() / counter.total);
    }
    std::sort(samples.begin(), samples.end());
    std::printf("%.4g\n", samples[ROUNDS / 2]);
}
