// A controller's `frame`, `answer`, `low` and `high`, then bytes that it answers with.
#include "fuzz.h"
#include "motion/controller.h"

#include <stdio.h>

static Text take_text(Bytes *input) {
    Bytes part = take_part(input);
    Text text;
    snprintf(text.chars, TEXT_SIZE, "%.*s", (int)part.size, part.at);
    return text;
}

static bool take_end(Bytes *input, Document *document, const char *key) {
    Text text = take_text(input);
    return document_set(document, key, text.chars, "", &(Problem){0});
}

static void exchange(const Controller *controller, Bytes answer) {
    static const double levels[] = {0, 0.5, 1, -1e30};
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        FrameValues values;
        for (int k = 0; k < MOST_SLOTS; k++)
            values.actuator[k] = values.pose[k % POSE_AXES] = levels[i];
        uint8_t frame[LONGEST_FRAME];
        size_t size = template_fill(&controller->frame, &values, frame);
        template_find(&controller->answer, frame, size, &values);
    }
    template_find(&controller->answer, answer.at, answer.size, &(FrameValues){0});
}

bool fuzz_template(Bytes input) {
    static Controller controller;
    Document document;
    document_init(&document, ControllerParameters_table());
    ControllerParameters *parameters = document.values;
    parameters->frame = take_text(&input);
    parameters->answer = take_text(&input);
    bool ok = take_end(&input, &document, "low") && take_end(&input, &document, "high") &&
              controller_build(parameters, NULL, &controller, &(Problem){0});
    document_free(&document);
    if (ok)
        exchange(&controller, input);
    return ok;
}
