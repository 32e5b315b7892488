/** HQL scripts as text: their statements, and variables filled in so that values stay values. */
package io.hivebase.script;
