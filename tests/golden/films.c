// The job "job", compiled by mapc 0.1.0. Change the job, not this file.
//
// Read it from the bottom: run_job runs the steps, wire_flows connects a step's inputs, maps and outputs,
// and each map and output is a function. Comments quote the lines of the job that the code comes from.
// A function that fails notes the fault in `task`, and the next mc_failed names its place and stops.
// A decimal is its digits and its scale: mc_decimal_of(250, 2) is 2.50.
#include <mapc.h>
#include <formats/csv/csv.h>
#include <formats/xml/xml.h>

// ---- Rows ----

// job.map:9
struct movies {
    int32_t id;
    mc_text title;
    mc_opt_int year;
    mc_opt_int directorID;
};

// job.map:10
struct directors {
    int32_t id;
    mc_text name;
};

// job.map:13
struct directors_key {
    mc_opt_int id;
};

// job.map:2
struct Film {
    int32_t id;
    mc_text title;
    mc_opt_int year;
    mc_opt_text director;
};

// job.map:18
struct eighties {
    int32_t id;
    mc_text title;
    mc_opt_int year;
    mc_opt_text director;
};

// job.map:19
struct nineties {
    int32_t id;
    mc_text title;
    mc_opt_int year;
    mc_opt_text director;
};

// job.map:20
struct others {
    int32_t id;
    mc_text title;
    mc_opt_int year;
    mc_opt_text director;
};

// ---- The same rows, described for the formats and flows ----

static const mc_field movies_fields[] = {
    {"id", offsetof(struct movies, id), .type = {.kind = MC_KIND_INT}},
    {"title", offsetof(struct movies, title), .type = {.kind = MC_KIND_TEXT}},
    {"year", offsetof(struct movies, year), .type = {.kind = MC_KIND_INT, .nullable = true}},
    {"directorID", offsetof(struct movies, directorID), .type = {.kind = MC_KIND_INT, .nullable = true}},
};
static const mc_record movies_record = {"movies", sizeof(struct movies), movies_fields, 4};

static const mc_field directors_fields[] = {
    {"id", offsetof(struct directors, id), .type = {.kind = MC_KIND_INT}},
    {"name", offsetof(struct directors, name), .type = {.kind = MC_KIND_TEXT}},
};
static const mc_record directors_record = {"directors", sizeof(struct directors), directors_fields, 2};

static const mc_field directors_key_fields[] = {
    {"id", offsetof(struct directors_key, id), .type = {.kind = MC_KIND_INT, .nullable = true}},
};
static const mc_record directors_key_record =
    {"directors_key", sizeof(struct directors_key), directors_key_fields, 1};

static const mc_field Film_fields[] = {
    {"id", offsetof(struct Film, id), .type = {.kind = MC_KIND_INT}, .attribute = true},
    {"title", offsetof(struct Film, title), .type = {.kind = MC_KIND_TEXT}},
    {"year", offsetof(struct Film, year), .type = {.kind = MC_KIND_INT, .nullable = true}},
    {"director", offsetof(struct Film, director), .type = {.kind = MC_KIND_TEXT, .nullable = true}},
};
static const mc_record Film_record = {"Film", sizeof(struct Film), Film_fields, 4};

static const mc_field eighties_fields[] = {
    {"id", offsetof(struct eighties, id), .type = {.kind = MC_KIND_INT}, .attribute = true},
    {"title", offsetof(struct eighties, title), .type = {.kind = MC_KIND_TEXT}},
    {"year", offsetof(struct eighties, year), .type = {.kind = MC_KIND_INT, .nullable = true}},
    {"director", offsetof(struct eighties, director), .type = {.kind = MC_KIND_TEXT, .nullable = true}},
};
static const mc_record eighties_record = {"eighties", sizeof(struct eighties), eighties_fields, 4};

static const mc_field nineties_fields[] = {
    {"id", offsetof(struct nineties, id), .type = {.kind = MC_KIND_INT}, .attribute = true},
    {"title", offsetof(struct nineties, title), .type = {.kind = MC_KIND_TEXT}},
    {"year", offsetof(struct nineties, year), .type = {.kind = MC_KIND_INT, .nullable = true}},
    {"director", offsetof(struct nineties, director), .type = {.kind = MC_KIND_TEXT, .nullable = true}},
};
static const mc_record nineties_record = {"nineties", sizeof(struct nineties), nineties_fields, 4};

static const mc_field others_fields[] = {
    {"id", offsetof(struct others, id), .type = {.kind = MC_KIND_INT}, .attribute = true},
    {"title", offsetof(struct others, title), .type = {.kind = MC_KIND_TEXT}},
    {"year", offsetof(struct others, year), .type = {.kind = MC_KIND_INT, .nullable = true}},
    {"director", offsetof(struct others, director), .type = {.kind = MC_KIND_TEXT, .nullable = true}},
};
static const mc_record others_record = {"others", sizeof(struct others), others_fields, 4};

// ---- What outlives a row ----

static mc_table *directors_table;

// ---- The job ----

// job.map:13: directors.id == movies.directorID
static void compute_directors_key(mc_task *task, const void *input, void *output) {
    (void)task;
    const struct directors *directors = input;
    struct directors_key *result = output;
    result->id = mc_some_int(directors->id);
}

static const mc_table_spec directors_spec = {
    .flow = "directors",
    .record = &directors_record,
    // The job reads name.
    .kept = (const bool[]){false, true},
    .keys = {.record = &directors_key_record, .compute = compute_directors_key, .copies = (const int[]){-1}},
};

// job.map:14: output films: Film
static void output_films(mc_stage *stage, const struct movies *movies, const struct directors *directors) {
    struct Film *films = mc_add_row(stage, 0);

    // job.map:14: id = movies.id;
    films->id = movies->id;

    // job.map:14: director = directors.name;
    films->director = directors != NULL ? mc_some_text(directors->name) : (mc_opt_text){.present = false};

    // job.map:14: automap;
    films->title = movies->title;
    films->year = movies->year;
}

// job.map:12: map movies
static void map_movies(mc_stage *stage, const struct movies *movies, mc_match directors_found) {
    mc_task *task = stage->task;

    // job.map:13: lookup directors on directors.id == movies.directorID;
    if (directors_found.next) {
        mc_table_fail_not_unique(directors_table, task, directors_found);
        if (mc_failed(task, "job.map:13", NULL)) return;
    }
    const struct directors *directors = directors_found.row;

    output_films(stage, movies, directors);
}

static void map_movies_batch(mc_stage *stage, mc_batch batch) {
    mc_task *task = stage->task;
    const struct movies *rows = batch.rows;

    // The whole batch is looked up in directors at once.
    struct directors_key *directors_keys =
        mc_arena_allocate(&task->arena, batch.count * sizeof *directors_keys);
    for (size_t i = 0; i < batch.count; i++) {
        const struct movies *movies = &rows[i];
        directors_keys[i] = (struct directors_key){movies->directorID};
    }
    const mc_match *directors_found = mc_table_find_each(directors_table, task, directors_keys, batch.count);

    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_movies(stage, &rows[i], directors_found[i]);
    }
}

// job.map:18: output eighties where films.year >= 1980 && films.year < 1990
static void output_eighties(mc_stage *stage, const struct Film *films) {
    struct eighties *eighties = mc_add_row(stage, 0);

    // job.map:18: films.*;
    eighties->id = films->id;
    eighties->title = films->title;
    eighties->year = films->year;
    eighties->director = films->director;
}

// job.map:19: output nineties where films.year >= 1990 && films.year < 2000
static void output_nineties(mc_stage *stage, const struct Film *films) {
    struct nineties *nineties = mc_add_row(stage, 1);

    // job.map:19: films.*;
    nineties->id = films->id;
    nineties->title = films->title;
    nineties->year = films->year;
    nineties->director = films->director;
}

// job.map:20: output others otherwise
static void output_others(mc_stage *stage, const struct Film *films) {
    struct others *others = mc_add_row(stage, 2);

    // job.map:20: films.*;
    others->id = films->id;
    others->title = films->title;
    others->year = films->year;
    others->director = films->director;
}

// job.map:17: map films
static void map_films(mc_stage *stage, const struct Film *films) {
    // Whether an ordinary output has taken the row.
    bool taken = false;

    // job.map:18: output eighties where films.year >= 1980 && films.year < 1990
    if (films->year.present && films->year.value >= 1980 && films->year.value < 1990) {
        output_eighties(stage, films);
        taken = true;
    }

    // job.map:19: output nineties where films.year >= 1990 && films.year < 2000
    if (films->year.present && films->year.value >= 1990 && films->year.value < 2000) {
        output_nineties(stage, films);
        taken = true;
    }

    // What no ordinary output has taken.
    if (!taken) {
        output_others(stage, films);
    }
}

static void map_films_batch(mc_stage *stage, mc_batch batch) {
    const struct Film *rows = batch.rows;
    for (size_t i = 0; mc_next_row(stage, batch, i); i++) {
        map_films(stage, &rows[i]);
    }
}

static void wire_flows(mc_task *task, mc_step *step) {
    // job.map:9: input movies from csv("movies.csv")
    mc_flow *movies = mc_flow_new(step, "movies", &movies_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:9",
        .source = mc_csv_source(task,
            &(mc_binding){.flow = "movies", .record = &movies_record, .sharded = true},
            &(mc_csv_options){.path = MC_TEXT("movies.csv")}),
        .rows = movies,
    });

    // job.map:10: input directors from csv("directors.csv")
    mc_flow *directors = mc_flow_new(step, "directors", &directors_record);
    mc_step_read(step, (mc_reading){
        .place = "job.map:10",
        .source = mc_csv_source(task, &(mc_binding){.flow = "directors", .record = &directors_record},
            &(mc_csv_options){.path = MC_TEXT("directors.csv")}),
        .rows = directors,
    });

    // The rows of directors, to be looked up.
    mc_added *directors_loaded = mc_step_add(step, (mc_node){
        .kind = "lookup",
        .input = directors,
        .run = mc_table_loader(&directors_table, &directors_spec),
    });

    // job.map:12: map movies
    mc_flow *films = mc_flow_new(step, "films", &Film_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = movies,
        .run = mc_map(&(mc_map_spec){.run = map_movies_batch}),
        .outputs = (mc_flow *[]){films, NULL},
        .after = (mc_added *[]){directors_loaded, NULL},
    });

    // job.map:17: map films
    mc_flow *eighties = mc_flow_new(step, "eighties", &eighties_record);
    mc_flow *nineties = mc_flow_new(step, "nineties", &nineties_record);
    mc_flow *others = mc_flow_new(step, "others", &others_record);
    mc_step_add(step, (mc_node){
        .kind = "map",
        .input = films,
        .run = mc_map(&(mc_map_spec){.run = map_films_batch}),
        .outputs = (mc_flow *[]){eighties, nineties, others, NULL},
    });

    // job.map:23: write eighties to xml("1980s.xml", root: "films", row: "film", pretty: true);
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:23",
        .input = eighties,
        .run = mc_xml_target(task, &(mc_binding){.flow = "eighties", .record = &eighties_record},
            &(mc_xml_options){.path = MC_TEXT("1980s.xml"), .root = mc_some_text(MC_TEXT("films")),
                .row = mc_some_text(MC_TEXT("film")), .pretty = mc_some_bool(true)}),
    });

    // job.map:24: write nineties to xml("1990s.xml", root: "films", row: "film", pretty: true);
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:24",
        .input = nineties,
        .run = mc_xml_target(task, &(mc_binding){.flow = "nineties", .record = &nineties_record},
            &(mc_xml_options){.path = MC_TEXT("1990s.xml"), .root = mc_some_text(MC_TEXT("films")),
                .row = mc_some_text(MC_TEXT("film")), .pretty = mc_some_bool(true)}),
    });

    // job.map:25: write others to xml("others.xml", root: "films", row: "film", pretty: true);
    mc_step_add(step, (mc_node){
        .kind = "write",
        .place = "job.map:25",
        .input = others,
        .run = mc_xml_target(task, &(mc_binding){.flow = "others", .record = &others_record},
            &(mc_xml_options){.path = MC_TEXT("others.xml"), .root = mc_some_text(MC_TEXT("films")),
                .row = mc_some_text(MC_TEXT("film")), .pretty = mc_some_bool(true)}),
    });
}

// job.map:9: the step that writes eighties, nineties, others
static void run_step(mc_task *task) {
    mc_step *step = mc_step_new(task);
    wire_flows(task, step);
    mc_step_run(step);
    mc_table_free(&directors_table);
}

static void run_job(mc_task *task) {
    mc_commit_begin();
    run_step(task);
    mc_commit_end(task);
}

static const mc_job this_job = {
    .name = "job",
    .source_hash = "be4b290634236203512b9b3b5a92918dbe401bae4da128b5cfbdc598f0efb0c3",
    .mapc_version = "0.1.0",
    .run = run_job,
    .inputs = (const mc_job_endpoint[]){
        {"movies", "csv", "\"movies.csv\"", &movies_record},
        {"directors", "csv", "\"directors.csv\"", &directors_record},
    },
    .input_count = 2,
    .outputs = (const mc_job_endpoint[]){
        {"eighties", "xml", "\"1980s.xml\"", &eighties_record},
        {"nineties", "xml", "\"1990s.xml\"", &nineties_record},
        {"others", "xml", "\"others.xml\"", &others_record},
    },
    .output_count = 3,
    .libraries = (const char *const[]){"libunistring (LGPL-3.0-or-later OR GPL-2.0-or-later)",
        "libxxhash (BSD-2-Clause)", "libexpat (MIT)", "libzstd (BSD-3-Clause)", "libdeflate (MIT)",
        "libc (LGPL-2.1-or-later)", NULL},
};

int main(int argc, char **argv) {
    return mc_job_main(&this_job, argc, argv);
}
