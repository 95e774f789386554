//! Prints a compiled assembly format.

use super::table::table_struct;
use crate::schema::Format;

table_struct!(Format {});
