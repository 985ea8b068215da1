/* libmote in a game: a torch that follows the mouse, and an explosion at each click. It draws with
 * SDL_RenderGeometry, which came with SDL 2.0.18, so it has no OpenGL of its own.
 *
 *     cc game.c $(pkg-config --cflags --libs mote sdl2) -lm -o game && ./game
 */
#include <SDL.h>
#include <mote.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb/stb_image.h>

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 800, HEIGHT = 600, PIXELS_PER_UNIT = 100 };
enum { MOST_TEXTURES = 16, MOST_BLASTS = 32, SPRITES_PER_CALL = 256 };

/* An effect, and this renderer's copy of each image that it names. */
typedef struct Asset {
    mote_effect *effect;
    SDL_Texture *textures[MOST_TEXTURES];
} Asset;

typedef struct Game {
    SDL_Window *window;
    SDL_Renderer *renderer;
    Asset torch_asset, blast_asset;
    mote_instance *torch, *blasts[MOST_BLASTS];
    uint64_t clicks;
} Game;

static void require(bool holds, const char *what, const char *cause) {
    if (holds) return;
    fprintf(stderr, "%s: %s\n", what, cause);
    exit(EXIT_FAILURE);
}

static void check(mote_status status) {
    require(status == MOTE_OK, "mote", mote_status_text(status));
}

/* ---- Loading --------------------------------------------------------------------------------- */

static SDL_Texture *load_texture(SDL_Renderer *renderer, const mote_texture *image) {
    const mote_builtin *builtin = image->builtin;
    int width = 0, height = 0;
    stbi_uc *pixels = builtin ? stbi_load_from_memory(builtin->bytes, (int)builtin->size, &width,
                                                      &height, NULL, 4)
                              : stbi_load(image->path, &width, &height, NULL, 4);
    require(pixels, image->path, stbi_failure_reason());
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, width, height);
    require(texture, image->path, SDL_GetError());
    SDL_UpdateTexture(texture, NULL, pixels, 4 * width);
    stbi_image_free(pixels);
    return texture;
}

static Asset load_asset(SDL_Renderer *renderer, const char *path) {
    Asset loaded = {0};
    mote_report *report = NULL;
    const mote_status status = mote_effect_load(path, NULL, &loaded.effect, &report);
    for (size_t i = 0; mote_report_diagnostic(report, i); i++) {
        char text[1024];
        mote_diagnostic_format(mote_report_diagnostic(report, i), text, sizeof text);
        fputs(text, stderr);
    }
    mote_report_free(report);
    check(status);

    for (size_t i = 0; mote_effect_texture(loaded.effect, i); i++) {
        require(i < MOST_TEXTURES, path, "too many textures");
        loaded.textures[i] = load_texture(renderer, mote_effect_texture(loaded.effect, i));
    }
    return loaded;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static Uint8 to_byte(float value) {
    return (Uint8)(SDL_min(value, 1) * 255 + 0.5f);
}

/* The world has y up and its origin at the window's bottom left. */
static SDL_Vertex to_screen(mote_vertex vertex) {
    const mote_color color = vertex.color;
    const float gain = vertex.intensity;
    return (SDL_Vertex){
        {vertex.position.x * PIXELS_PER_UNIT, HEIGHT - vertex.position.y * PIXELS_PER_UNIT},
        {to_byte(color.red * gain), to_byte(color.green * gain), to_byte(color.blue * gain),
         to_byte(color.alpha)},
        {vertex.u, vertex.v}};
}

static mote_placement placement_at(int x, int y) {
    mote_placement placement = mote_placement_defaults();
    placement.position.x = (float)x / PIXELS_PER_UNIT;
    placement.position.y = (float)(HEIGHT - y) / PIXELS_PER_UNIT;
    return placement;
}

static void draw_batch(SDL_Renderer *renderer, const Asset *source, const mote_batch *batch) {
    /* These effects use two blends; mote.h gives the formulas of the other three. */
    const SDL_BlendMode blend =
        batch->blend == MOTE_BLEND_ADDITIVE ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
    SDL_Texture *texture = batch->texture ? source->textures[batch->texture->index] : NULL;
    SDL_SetRenderDrawBlendMode(renderer, blend);
    SDL_SetTextureBlendMode(texture, blend);
    SDL_SetTextureScaleMode(texture, batch->nearest ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);

    for (size_t first = 0; first < batch->count; first += SPRITES_PER_CALL) {
        mote_vertex triangles[6 * SPRITES_PER_CALL];
        SDL_Vertex vertices[6 * SPRITES_PER_CALL];
        const size_t count = mote_batch_triangles(batch, first, SPRITES_PER_CALL, triangles);
        for (size_t i = 0; i < count; i++) vertices[i] = to_screen(triangles[i]);
        SDL_RenderGeometry(renderer, texture, vertices, (int)count, NULL, 0);
    }
}

static void play(SDL_Renderer *renderer, const Asset *source, mote_instance *instance,
                 double seconds) {
    const mote_batch *batch = NULL;
    check(mote_advance(instance, seconds));
    check(mote_draw(instance, NULL, &batch));
    for (; batch; batch = batch->next) draw_batch(renderer, source, batch);
}

/* ---- The game -------------------------------------------------------------------------------- */

/* Each explosion is an instance with a seed of its own, so that no two look alike. */
static void explode(Game *state, mote_placement placement) {
    mote_instance_options options = mote_instance_defaults();
    options.has_seed = true;
    options.seed = ++state->clicks;
    mote_instance **blast = &state->blasts[state->clicks % MOST_BLASTS];
    mote_instance_free(*blast);
    check(mote_instance_create(state->blast_asset.effect, &options, blast));
    check(mote_teleport(*blast, &placement));
}

/* False when the player quits. */
static bool handle_events(Game *state) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) return false;
        if (event.type == SDL_MOUSEBUTTONDOWN) {
            explode(state, placement_at(event.button.x, event.button.y));
        } else if (event.type == SDL_MOUSEMOTION) {
            const mote_placement placement = placement_at(event.motion.x, event.motion.y);
            check(mote_move(state->torch, &placement));
        }
    }
    return true;
}

static void play_frame(Game *state, double seconds) {
    SDL_SetRenderDrawColor(state->renderer, 16, 18, 28, 255);
    SDL_RenderClear(state->renderer);
    for (size_t i = 0; i < MOST_BLASTS; i++) {
        if (!state->blasts[i]) continue;
        play(state->renderer, &state->blast_asset, state->blasts[i], seconds);
        if (!mote_finished(state->blasts[i])) continue;
        mote_instance_free(state->blasts[i]);
        state->blasts[i] = NULL;
    }
    play(state->renderer, &state->torch_asset, state->torch, seconds);
    SDL_RenderPresent(state->renderer);
}

int main(int argc, char **argv) {
    (void)argc, (void)argv; /* SDL wants this signature */
    Game state = {0};
    const bool opened =
        SDL_Init(SDL_INIT_VIDEO) == 0 &&
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &state.window, &state.renderer) == 0;
    require(opened, "SDL", SDL_GetError());
    SDL_SetWindowTitle(state.window, "Move the mouse, and click");
    SDL_RenderSetVSync(state.renderer, 1);

    state.torch_asset = load_asset(state.renderer, "torch.ini");
    state.blast_asset = load_asset(state.renderer, "blast.ini");
    const mote_placement middle = placement_at(WIDTH / 2, HEIGHT / 2);
    check(mote_instance_create(state.torch_asset.effect, NULL, &state.torch));
    check(mote_teleport(state.torch, &middle));

    for (Uint64 before = SDL_GetPerformanceCounter(); handle_events(&state);) {
        const Uint64 now = SDL_GetPerformanceCounter();
        const double seconds = (double)(now - before) / (double)SDL_GetPerformanceFrequency();
        play_frame(&state, SDL_min(seconds, 0.1)); /* a stall pauses the game */
        before = now;
        SDL_Delay(1); /* some drivers ignore vsync */
    }

    for (size_t i = 0; i < MOST_BLASTS; i++) mote_instance_free(state.blasts[i]);
    mote_instance_free(state.torch);
    mote_effect_free(state.torch_asset.effect);
    mote_effect_free(state.blast_asset.effect);
    SDL_DestroyRenderer(state.renderer); /* and its textures */
    SDL_DestroyWindow(state.window);
    SDL_Quit();
    return EXIT_SUCCESS;
}
