/** The loader's front half: files to records, records to typed fields, fields to packed rows. */
package io.hivebase.load.input;
