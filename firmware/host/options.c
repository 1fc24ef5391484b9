/* The command line. As in CPython, options end at the script or at -c, and the rest is the program's. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "hal.h"
#include "host/host.h"

/* On a 32-bit machine, the runtime can address no more than a 4 MB heap. */
#define DEFAULT_HEAP_SIZE ((size_t)(sizeof(void *) == 8 ? 256 : 4) << 20)

static const char usage[] = "usage: idem [option]... [-c command | script.py | -] [argument]...\n";
static const char help[] =
    "With no program, opens the prompt, or runs standard input if that is not a terminal.\n"
    "  -c command           run this text\n"
    "  -i                   open the prompt, after the program if there is one\n"
    "  -h, --help           show this help\n"
    "  -V, --version        show the version\n"
    "  --heap=SIZE          memory for the instance, such as 128K or 16M\n"
    "  --stack=SIZE         C stack that the instance may use\n"
    "  --intern-capacity=N  how many strings the intern table holds\n"
    "  --intern-full        start with the intern table full\n"
    "  --serial             speak a board's serial protocol on standard input and output\n";

static _Noreturn void refuse(const char *problem, const char *word)
{
    (void)fprintf(stderr, "idem: %s: %s\n%sTry 'idem -h' for more.\n", problem, word, usage);
    hal_exit(EXIT_USAGE);
}

static bool parse_size(const char *word, const char *prefix, size_t *size)
{
    if (strncmp(word, prefix, strlen(prefix)) != 0)
        return false;
    const char *digits = word + strlen(prefix);
    char *end;
    errno = 0;
    unsigned long long number = strtoull(digits, &end, 10);
    unsigned shift = *end == 'K' || *end == 'k' ? 10 : *end == 'M' || *end == 'm' ? 20 : 0;
    if (*digits < '1' || *digits > '9' || errno || end[shift != 0] || number > SIZE_MAX >> shift)
        refuse("not a positive size", word);
    *size = (size_t)number << shift;
    return true;
}

static bool is_either(const char *word, const char *first, const char *second)
{
    return strcmp(word, first) == 0 || strcmp(word, second) == 0;
}

static void parse_option(host_options *options, const char *word)
{
    if (is_either(word, "-h", "--help")) {
        (void)printf("%s%s", usage, help);
        hal_exit(0);
    } else if (is_either(word, "-V", "--version")) {
        (void)puts("Idem " IDEM_VERSION);
        hal_exit(0);
    } else if (strcmp(word, "-i") == 0) {
        options->interactive = true;
    } else if (strcmp(word, "--serial") == 0) {
        options->serial = true;
    } else if (strcmp(word, "--intern-full") == 0) {
        options->fill_intern_table = true;
    } else if (!parse_size(word, "--heap=", &options->heap_size) &&
               !parse_size(word, "--stack=", &options->stack_size) &&
               !parse_size(word, "--intern-capacity=", &options->intern_capacity)) {
        refuse("unknown option", word);
    }
}

host_options host_parse_options(int count, char **words)
{
    static const char *no_arguments[] = { "" };
    host_options options = { .heap_size = DEFAULT_HEAP_SIZE, .arguments = no_arguments, .argument_count = 1 };
    int next = 1;
    for (; next < count && words[next][0] == '-' && words[next][1] && words[next][1] != 'c'; next++) {
        if (strcmp(words[next], "--") == 0) {
            next++;
            break;
        }
        parse_option(&options, words[next]);
    }
    if (next >= count)
        return options;

    options.arguments = (const char **)&words[next];
    if (strncmp(words[next], "-c", 2) == 0 && strcmp(words[next - 1], "--") != 0) {
        options.command = words[next][2] ? words[next] + 2 : words[++next];
        if (!options.command)
            refuse("a command must follow", "-c");
        options.arguments = (const char **)&words[next];
        options.arguments[0] = "-c";
    } else if (strcmp(words[next], "-") != 0) {
        options.script = words[next];
    }
    options.argument_count = (size_t)(count - next);
    return options;
}
