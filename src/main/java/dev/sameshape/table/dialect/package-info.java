/** How each engine spells and runs the statements of a job, with a class for each. */
package dev.sameshape.table.dialect;
