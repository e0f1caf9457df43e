/* Stands in for libFuzzer on any compiler: gives the target each file that is named. */
#include "fuzz.h"

/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is libFuzzer's */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room)
{
    (void)data, (void)room;
    return size;
}

int main(int argc, char **argv)
{
    static uint8_t input[1 << 20];
    REQUIRE(argc > 1, "name the inputs");
    for (int i = 1; i < argc; i++) {
        (void)fprintf(stderr, "%s\n", argv[i]);
        FILE *file = fopen(argv[i], "rb");
        REQUIRE(file, argv[i]);
        size_t size = fread(input, 1, sizeof input, file);
        (void)fclose(file);
        (void)LLVMFuzzerTestOneInput(input, size);
    }
    return 0;
}
