/**
 * Reads flat files as a list of objects. Reading obeys its options, and settles by itself only what
 * has one sensible reading; {@link dev.sameshape.format.csv.CsvGuess} guesses the rest, for drafts.
 */
package dev.sameshape.format.csv;
