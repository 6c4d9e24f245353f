// Formats the records that device printf leaves, one conversion at a time, with the host's printf.
#include <stdio.h>
#include <string.h>

#include "context.h"

typedef struct {
    FILE *output;
    const char *arguments;
    size_t argument_count;
    const char *texts, *end; // the strings after the format
} Record;

// A conversion as the host's printf is to see it, without its length modifier.
typedef struct {
    char text[64];
    size_t length;
    int bits; // of the integer that the length modifier names
} Conversion;

static uint64_t next_argument(Record *record) {
    uint64_t value = 0;
    if (record->argument_count > 0) {
        memcpy(&value, record->arguments, sizeof value);
        record->arguments += sizeof value;
        record->argument_count--;
    }
    return value;
}

static const char *next_text(Record *record) {
    const char *text = record->texts;
    const char *end = text < record->end ? memchr(text, '\0', record->end - text) : NULL;
    if (!end)
        return "";
    record->texts = end + 1;
    return text;
}

static void append(Conversion *conversion, char character) {
    if (conversion->length + sizeof "llx" < sizeof conversion->text)
        conversion->text[conversion->length++] = character;
}

static void append_star(Conversion *conversion, int value) {
    char digits[16];
    if (value < 0 && conversion->text[conversion->length - 1] == '.') {
        conversion->length--; // a negative precision is as if there were none
        return;
    }
    snprintf(digits, sizeof digits, "%d", value);
    for (const char *digit = digits; *digit; digit++)
        append(conversion, *digit);
}

// Reads from after the percent sign, and returns the position of the conversion's letter.
static const char *parse_conversion(Conversion *conversion, const char *format, Record *record) {
    *conversion = (Conversion){.text = "%", .length = 1, .bits = 32};
    for (; *format && strchr("-+ #.*0123456789", *format); format++) {
        if (*format == '*')
            append_star(conversion, (int)next_argument(record));
        else
            append(conversion, *format);
    }
    for (; *format && strchr("hlLzjt", *format); format++)
        conversion->bits = *format == 'h' ? conversion->bits / 2 : 64;
    if (conversion->bits < 8)
        conversion->bits = 8;
    return format;
}

static const char *finish(Conversion *conversion, const char *modifier, char letter) {
    snprintf(conversion->text + conversion->length, sizeof conversion->text - conversion->length, "%s%c",
             modifier, letter);
    return conversion->text;
}

static void print_conversion(Record *record, Conversion *conversion, char letter) {
    uint64_t value = next_argument(record);
    int unused_bits = 64 - conversion->bits;
    FILE *output = record->output;
    if (strchr("di", letter)) {
        fprintf(output, finish(conversion, "ll", letter), (long long)(value << unused_bits) >> unused_bits);
    } else if (strchr("ouxX", letter)) {
        fprintf(output, finish(conversion, "ll", letter),
                (unsigned long long)(value << unused_bits >> unused_bits));
    } else if (letter == 'c') {
        fprintf(output, finish(conversion, "", letter), (int)value);
    } else if (letter == 's') {
        fprintf(output, finish(conversion, "", letter), next_text(record));
    } else if (letter == 'p') {
        void *pointer = NULL;
        memcpy((void *)&pointer, &value, sizeof pointer);
        fprintf(output, finish(conversion, "", letter), pointer);
    } else {
        double number = 0;
        memcpy(&number, &value, sizeof number);
        fprintf(output, finish(conversion, "", letter), number);
    }
}

static void print_record(Record *record) {
    const char *format = next_text(record);
    while (*format) {
        size_t plain = strcspn(format, "%");
        fwrite(format, 1, plain, record->output);
        format += plain;
        if (!*format)
            break;
        Conversion conversion;
        const char *letter = parse_conversion(&conversion, format + 1, record);
        if (*letter == '%')
            fputc('%', record->output);
        else if (*letter && strchr("diouxXcspfFeEgGaA", *letter))
            print_conversion(record, &conversion, *letter);
        else
            fwrite(format, 1, letter - format + (*letter != '\0'), record->output);
        format = letter + (*letter != '\0');
    }
}

void cu2port_print_records(const char *records, size_t size) {
    cu2port_print_record header;
    for (; size >= sizeof header; records += header.size, size -= header.size) {
        memcpy(&header, records, sizeof header);
        size_t format_offset = sizeof header + header.argument_count * sizeof(uint64_t);
        if (header.size <= format_offset || header.size > size)
            break;
        Record record = {header.stream == 2 ? stderr : stdout, records + sizeof header, header.argument_count,
                         records + format_offset, records + header.size};
        print_record(&record);
    }
    fflush(stdout);
}
