/* SPDX-License-Identifier: MIT */
#include "asm/input/ahead.h"

#include "lib/base/fuzzing.h"
#include "lib/base/host/files.h"
#include "lib/base/host/pages.h"
#include "lib/base/host/threads.h"
#include "lib/base/names.h"
#include "lib/base/text_file.h"

enum {
    JOBS_MIN = FUZZING ? 1 : 12, /* that repay a thread */
    JOBS_MAX = 100000,
    BYTES_MAX = 16 << 20,
    /* When the first thread has caught up, so many jobs are left to it. The two then share the
     * work, where they would else race for each job. */
    LEAD = 6,
};

struct early_file {
    struct name path;
    struct file bytes, text;   /* each has a path once it is there */
    struct portions *portions; /* in the pass `entered_in` */
    unsigned entered_in;       /* by either thread */
    bool is_taken;
};

/* A portion to take notes on, or else a file to read. */
struct job {
    struct portions *portions;
    size_t index;
    struct slice name;
    const char *includer;
    bool is_source;
};

struct jobs {
    struct job *items;
    size_t count, capacity;
};

struct ahead {
    const char *folder;
    struct note_taker taker;
    unsigned pass;
    struct host_thread *thread;

    struct host_mutex *mutex; /* for the next group, and for all files and portions */
    struct arena arena;
    struct names files;
    struct jobs jobs; /* the last is the most urgent */
    struct portions *portions;
    bool is_working;

    /* The second thread's own. */
    struct arena contents;
    size_t bytes_read;
    uint8_t *heap_end; /* as it was last seen */
};

struct ahead *ahead_new(const char *folder) {
    struct ahead *ahead = memory_zeroed(sizeof *ahead);
    ahead->folder = folder;
    ahead->heap_end = host_heap_end();
    ahead->mutex = host_mutex_new();
    ahead->files = (struct names){.arena = &ahead->arena, .record_size = sizeof(struct early_file)};
    return ahead;
}

void ahead_free(struct ahead *ahead, struct arena *arena) {
    arena_absorb(arena, &ahead->contents);
    arena_free(&ahead->arena);
    names_free(&ahead->files);
    host_mutex_free(ahead->mutex);
    free(ahead->jobs.items);
    free(ahead);
}

/* The word before a quote, from its "inc" on, if it is like include, incbin or binclude. */
static const char *including_word(const char *start, const char *quote) {
    while (quote > start && is_blank(quote[-1]))
        quote--;
    for (const char *at = quote - 1; at > start && is_letter(*at); at--)
        if ((*at | 0x20) == 'i' && strncasecmp(at, "inc", 3) == 0)
            return at;
    return NULL;
}

/* Lists the jobs of a text in their order. Returns its portions, if they are among them. */
static struct portions *list_jobs(const struct ahead *ahead, const char *path, struct slice text,
                                  struct jobs *jobs) {
    const size_t count = ahead->taker.take ? (text.length + PORTION_SIZE - 1) / PORTION_SIZE : 0;
    struct portions *portions =
        count ? memory_zeroed(sizeof *portions + count * sizeof(struct portion)) : NULL;
    const char *end = slice_end(text);
    size_t index = 0;
    for (const char *at = text.start; at < end && jobs->count < JOBS_MAX;) {
        const char *quote = memchr(at, '"', (size_t)(end - at));
        for (; index < count && text.start + index * PORTION_SIZE <= (quote ? quote : end); index++)
            ARRAY_PUSH(jobs, (struct job){.portions = portions, .index = index});
        if (!quote)
            break;
        const struct slice name = {quote + 1, strcspn(quote + 1, "\"\n")};
        const char *word = including_word(text.start, quote);
        if (word && (ahead->pass == 1 || count))
            ARRAY_PUSH(jobs, (struct job){.name = name,
                                          .includer = path,
                                          .is_source = !is_letter(word[-1]) &&
                                                       strncasecmp(word, "include", 7) == 0});
        at = slice_end(name) + 1;
    }
    if (portions)
        portions->text = text;
    return portions;
}

/* With the mutex locked. */
static void enter_file(struct ahead *ahead, struct early_file *file, struct portions *portions,
                       const struct jobs *jobs) {
    file->entered_in = ahead->pass;
    file->portions = portions;
    if (portions) {
        portions->next = ahead->portions;
        ahead->portions = portions;
    }
    for (size_t i = jobs->count; i-- > 0 && ahead->jobs.count < JOBS_MAX;)
        ARRAY_PUSH(&ahead->jobs, jobs->items[i]);
}

/* The line may be a comment or be skipped, so a pipe or a device must not even be opened. */
static void read_file(struct ahead *ahead, struct early_file *file, bool is_source) {
    const char *path = file->path.text;
    const struct host_status status = host_status(path);
    if (status.kind != HOST_FILE || !status.size || status.size > BYTES_MAX - ahead->bytes_read)
        return;
    const size_t size = (size_t)status.size;
    uint8_t *data = arena_alloc(&ahead->contents, size + 1);
    ahead->bytes_read += size;
    if (host_read_start(path, data, size + 1) != size)
        return;
    file->bytes = (struct file){path, data, size};
    struct diagnostics unheard = {0};
    if (is_source)
        text_file_clean(&file->bytes, &file->text, &ahead->contents, &unheard, NOWHERE);
    diag_free(&unheard);
}

enum outcome { OUTCOME_DONE, OUTCOME_OVERTAKEN, OUTCOME_MISSED };

/* Each kind of job starts and ends with the mutex locked. */
static enum outcome prepare_file(struct ahead *ahead, const struct job *job, struct slice folder) {
    struct bytes path = {0};
    bytes_add_slice(&path, folder);
    for (size_t i = 0; i < job->name.length; i++)
        bytes_add(&path, job->name.start[i] == '\\' ? '/' : (uint8_t)job->name.start[i]);
    struct early_file *file = names_intern(&ahead->files, bytes_text(&path), path.size);
    bytes_free(&path);
    if (file->entered_in == ahead->pass || (file->is_taken && !file->text.path))
        return OUTCOME_DONE;
    struct early_file read = *file;
    struct jobs jobs = {0};
    host_mutex_unlock(ahead->mutex);
    if (!read.bytes.path)
        read_file(ahead, &read, job->is_source);
    const struct slice text = {(const char *)read.text.data, read.text.size};
    struct portions *portions = text.length ? list_jobs(ahead, read.path.text, text, &jobs) : NULL;
    host_mutex_lock(ahead->mutex);
    const bool is_overtaken = file->is_taken != read.is_taken || file->entered_in == ahead->pass;
    if (is_overtaken || !read.bytes.path) {
        free(portions);
    } else {
        *file = read;
        enter_file(ahead, file, portions, &jobs);
    }
    free(jobs.items);
    return !read.bytes.path ? OUTCOME_MISSED : is_overtaken ? OUTCOME_OVERTAKEN : OUTCOME_DONE;
}

static enum outcome find_file(struct ahead *ahead, const struct job *job) {
    const struct slice beside = slice_between(job->includer, path_last_component(job->includer));
    const enum outcome outcome = prepare_file(ahead, job, slice_of(ahead->folder));
    return outcome == OUTCOME_MISSED && beside.length != strlen(ahead->folder)
               ? prepare_file(ahead, job, beside)
               : outcome;
}

/* The first line that starts at that offset or later. */
static const char *line_from(struct slice text, size_t offset) {
    if (!offset || offset >= text.length)
        return offset ? slice_end(text) : text.start;
    return (const char *)memchr(text.start + offset - 1, '\n', text.length - offset + 1) + 1;
}

static enum outcome take_notes(struct ahead *ahead, const struct job *job) {
    struct portion *portion = &job->portions->items[job->index];
    const struct slice text = job->portions->text;
    const size_t offset = job->index * PORTION_SIZE;
    if (portion->is_reached)
        return OUTCOME_DONE;
    host_mutex_unlock(ahead->mutex);
    void *notes = ahead->taker.take(
        ahead->taker.context, text.start + offset,
        slice_between(line_from(text, offset), line_from(text, offset + PORTION_SIZE)));
    host_mutex_lock(ahead->mutex);
    portion->notes = notes;
    return portion->is_reached ? OUTCOME_OVERTAKEN : OUTCOME_DONE;
}

/* A fresh page costs as much as ten lines, and the first thread uses most of them. */
static void prepare_heap(struct ahead *ahead) {
    uint8_t *start = ahead->heap_end, *end = ahead->heap_end = host_heap_end();
    if (end <= start)
        return;
    host_mutex_unlock(ahead->mutex);
    host_pages_prepare(start, (size_t)(end - start));
    host_mutex_lock(ahead->mutex);
}

static void work(void *context) {
    struct ahead *ahead = context;
    host_mutex_lock(ahead->mutex);
    while (ahead->jobs.count) {
        const struct job job = ahead->jobs.items[--ahead->jobs.count];
        if ((job.portions ? take_notes : find_file)(ahead, &job) == OUTCOME_OVERTAKEN)
            ahead->jobs.count -= ahead->jobs.count < LEAD ? ahead->jobs.count : LEAD;
        prepare_heap(ahead);
    }
    ahead->is_working = false;
    host_mutex_unlock(ahead->mutex);
}

void ahead_begin_pass(struct ahead *ahead, struct note_taker taker) {
    ahead->pass++;
    ahead->taker = taker;
}

void ahead_end_pass(struct ahead *ahead) {
    host_mutex_lock(ahead->mutex);
    ahead->jobs.count = 0;
    host_mutex_unlock(ahead->mutex);
    host_thread_finish(ahead->thread);
    ahead->thread = NULL;
    while (ahead->portions) {
        struct portions *portions = ahead->portions;
        for (size_t i = 0; i * PORTION_SIZE < portions->text.length; i++)
            free(portions->items[i].notes);
        ahead->portions = portions->next;
        free(portions->notes);
        free(portions);
    }
}

bool ahead_take_file(struct ahead *ahead, struct slice path, struct file *bytes,
                     struct file *text) {
    if (!ahead->thread && !FUZZING)
        return false;
    host_mutex_lock(ahead->mutex);
    struct early_file *file = names_intern(&ahead->files, path.start, path.length);
    file->is_taken = true;
    *bytes = file->bytes;
    *text = file->text;
    host_mutex_unlock(ahead->mutex);
    return bytes->path;
}

struct portions *ahead_enter_text(struct ahead *ahead, const char *path, struct slice text) {
    host_mutex_lock(ahead->mutex);
    struct early_file *file = names_intern(&ahead->files, path, strlen(path));
    const bool is_listed =
        file->entered_in == ahead->pass && (const char *)file->text.data == text.start;
    struct portions *portions = file->portions;
    file->entered_in = ahead->pass;
    file->is_taken = true;
    host_mutex_unlock(ahead->mutex);
    if (is_listed)
        return portions;
    struct jobs jobs = {0};
    portions = list_jobs(ahead, path, text, &jobs);
    if (jobs.count < JOBS_MIN || host_processor_count() < 2) {
        free(jobs.items);
        free(portions);
        return NULL;
    }
    host_mutex_lock(ahead->mutex);
    enter_file(ahead, file, portions, &jobs);
    const bool was_working = ahead->is_working;
    ahead->is_working = true;
    host_mutex_unlock(ahead->mutex);
    free(jobs.items);
    if (FUZZING) {
        /* An input must take the same way each time. */
        work(ahead);
    } else if (!was_working) {
        host_thread_finish(ahead->thread);
        ahead->thread = host_thread_start(work, ahead);
    }
    return portions;
}

void ahead_enter_portion(struct ahead *ahead, struct portions *portions, const char *line) {
    const size_t index = (size_t)(line - portions->text.start) / PORTION_SIZE;
    const size_t left = portions->text.length - index * PORTION_SIZE;
    free(portions->notes);
    portions->start = portions->text.start + index * PORTION_SIZE;
    portions->end = portions->start + (left < PORTION_SIZE ? left : PORTION_SIZE);
    host_mutex_lock(ahead->mutex);
    portions->notes = portions->items[index].notes;
    portions->items[index] = (struct portion){.is_reached = true};
    host_mutex_unlock(ahead->mutex);
}
