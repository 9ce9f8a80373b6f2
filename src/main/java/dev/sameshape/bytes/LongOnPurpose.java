package dev.sameshape.bytes;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a method that must keep more than 325 bytes of code, so do not split it. HotSpot copies a
 * shorter one into its callers, and a recursive one into itself. It then runs out of registers and
 * of room, and leaves calls in the hottest loops.
 */
@Target(ElementType.METHOD)
public @interface LongOnPurpose {}
