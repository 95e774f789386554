//! Locations.

use super::Printer;
use super::marker::{Kind, Marker, Visit};
use crate::context::{Location, LocationData};

impl Printer<'_> {
    /// Writes `loc(…)`. The parts of the location may be aliases, but the whole is not.
    pub fn location(&mut self, location: Location) -> &mut Self {
        let data = location.data(self.cx);
        self.text("loc(").location_data(&data).text(")")
    }

    /// Writes the `loc(…)` after an op, with the alias that [`visit_location`](Self::visit_location) has asked for.
    pub(crate) fn op_location(&mut self, location: Location) -> &mut Self {
        self.text("loc(").location_or_alias(location, Visit::No).text(")")
    }

    fn inner_location(&mut self, location: Location) -> &mut Self {
        self.location_or_alias(location, Visit::Yes)
    }

    fn location_or_alias(&mut self, location: Location, visit: Visit) -> &mut Self {
        let cx = self.cx;
        if self.uses_aliases {
            return self.mark(Marker::of_attr(Kind::Location, visit, location.to_attr(cx)));
        }
        self.nested(|p| p.location_data(&location.data(cx)))
    }

    /// Writes what stands inside `loc(…)`.
    pub(super) fn location_data(&mut self, data: &LocationData<'_>) -> &mut Self {
        let cx = self.cx;
        match *data {
            LocationData::Unknown => self.text("unknown"),
            LocationData::FileRange { file, line, column, end_line, end_column } => {
                self.string(file.as_bytes(cx)).text(":").integer(line).text(":").integer(column);
                match (end_line == line, end_column == column) {
                    (true, true) => self,
                    (true, false) => self.text(" to :").integer(end_column),
                    (false, _) => self.text(" to ").integer(end_line).text(":").integer(end_column),
                }
            }
            LocationData::Name { name, child: Location::UNKNOWN } => self.string(name.as_bytes(cx)),
            LocationData::Name { name, child } => {
                self.string(name.as_bytes(cx)).text("(").inner_location(child).text(")")
            }
            LocationData::CallSite { callee, caller } => {
                self.text("callsite(").inner_location(callee).text(" at ").inner_location(caller).text(")")
            }
            LocationData::Fused { ref locations, metadata } => {
                self.text("fused").separated("", metadata, |p, metadata| p.text("<").attr(metadata).text(">"));
                self.text("[").list(locations.iter().copied(), Self::inner_location).text("]")
            }
        }
    }
}
