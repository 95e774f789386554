//! The bundled dialects.
