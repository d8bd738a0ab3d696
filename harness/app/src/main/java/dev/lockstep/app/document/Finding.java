package dev.lockstep.app.document;

/**
 * One of the answers that a report opens with.
 *
 * @param topic the question in a word or two, such as "Speed"
 * @param figure the answer in a few words, such as "scratch, 6.1×"
 * @param sentence the answer in full; it stands alone in a terminal
 */
public record Finding(String topic, String figure, String sentence, Tone tone) {}
