#include "cli.h"

void cli_print_overview(FILE *to, const command *commands, size_t count)
{
    (void)fputs("Plumbline: gravity that points anywhere, and ropes that behave like rope.\n\n"
                "Usage: plumb COMMAND ...\n\nCommands:\n",
                to);
    for (size_t i = 0; i < count; i++) {
        (void)fprintf(to, "  %-8s%-13s%s\n", commands[i].name, commands[i].operands,
                      commands[i].summary);
    }
    (void)fputs("\n'plumb COMMAND --help' lists a command's options, and 'plumb --version' the "
                "hosts.\nExit status: 0 when done, 2 for bad input or usage, 1 for any other "
                "failure.\n",
                to);
}

static void print_option(const option *shown)
{
    char form[48];
    (void)snprintf(form, sizeof form, "%s%s%s %s", shown->short_name ? shown->short_name : "",
                   shown->short_name ? ", " : "", shown->name, shown->value ? shown->value : "");
    printf("  %-24s%s\n", form, shown->help);
}

void cli_print_help(const command *chosen)
{
    printf("Usage: plumb %s %s", chosen->name, chosen->operands);
    for (int i = 0; i < OPTION_COUNT; i++) {
        const option *each = &cli_options[i];
        if (chosen->required >> i & 1) {
            printf(" %s %s", each->short_name ? each->short_name : each->name, each->value);
        }
    }
    printf(" [OPTIONS]\n\n%s.\n%s\n\nOptions:\n", chosen->summary, chosen->details);
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (chosen->options >> i & 1) {
            print_option(&cli_options[i]);
        }
    }
    print_option(&(option){.name = "--help", .short_name = "-h", .help = "Print this"});
}
