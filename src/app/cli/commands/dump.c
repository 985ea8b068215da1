/* mote dump: the live particles at one moment, as CSV. */
#include "app/cli/arguments/effect_options.h"
#include "app/cli/print/number_text.h"
#include "app/import/load.h"

#include <errno.h>

enum { TIME, FLAG_COUNT };

static const Flag flags[FLAG_COUNT] = {
    [TIME] = {.name = "--time", TAKES_SECONDS, .fallback = "1", .help = "the moment to dump"},
};

#define HEADER "emitter,id,age,life,x,y,z,vx,vy,vz,size,rotation,r,g,b,a,frame"

enum { COLUMN_COUNT = 17 };

typedef struct CsvWriter {
    const mote_effect *effect;
    int error; /* of the first write that failed */
} CsvWriter;

static void write_row(void *user, const mote_particle *particle) {
    CsvWriter *csv = user;
    if (csv->error) return;
    const mote_vector position = particle->position;
    const mote_vector velocity = particle->velocity;
    const mote_color color = particle->color;
    const float numbers[] = {particle->age,  particle->life,     position.x, position.y,
                             position.z,     velocity.x,         velocity.y, velocity.z,
                             particle->size, particle->rotation, color.red,  color.green,
                             color.blue,     color.alpha};
    char row[COLUMN_COUNT * (NUMBER_TEXT_SIZE + 1)] = ",";
    char *end = number_text_whole(row + 1, particle->id);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        *end++ = ',';
        end = number_text_float(end, numbers[i]);
    }
    *end++ = ',';
    end = number_text_whole(end, particle->frame);
    *end++ = '\n';

    /* No name holds a comma or a quote, so none needs quoting. */
    fputs(mote_effect_emitter(csv->effect, particle->emitter), stdout);
    fwrite(row, 1, (size_t)(end - row), stdout);
    if (ferror(stdout)) csv->error = errno;
}

static ExitStatus dump(const mote_effect *effect, const Arguments *arguments) {
    const mote_instance_options options = effect_instance_options(arguments);
    mote_instance *instance = NULL;
    CsvWriter csv = {.effect = effect};
    mote_status status = mote_instance_create(effect, &options, &instance);
    if (status == MOTE_OK) status = mote_seek(instance, arguments->values[TIME].number);
    if (status == MOTE_OK) {
        say_dropped_births(effect, instance);
        puts(HEADER);
        status = mote_each_particle(instance, write_row, &csv);
    }
    mote_instance_free(instance);
    return csv.error ? say_output_failure(csv.error) : say_failure(arguments->operands[0], status);
}

static ExitStatus run(const Arguments *arguments) {
    Scene scene;
    ExitStatus status =
        effect_load_scene(arguments->operands[0], arguments, import_load_scene, &scene);
    if (status == EXIT_DONE) status = dump(scene.effect, arguments);
    scene_free(&scene);
    return status;
}

const Command dump_command = {
    .name = "dump",
    .usage = "EFFECT",
    .summary = "print the live particles at a moment, as CSV",
    .description = "Prints one row for each live particle, by emitter and oldest first, in world "
                   "space and with its curves applied. Every number reads back as exactly the "
                   "32-bit float that mote holds. The first line is the header:\n" HEADER,
    .examples = {"mote dump fire --time 2.5 > fire.csv",
                 "mote dump fire.ini --time 1 --seed 7 --set flames.rate=10"},
    .operands = OPERAND_EFFECT,
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .run = run,
};
