import Support

/// What a source last said of one annotation, so that its changes can be told from the user's.
package struct NoteRecord: Equatable, Sendable {
    package let key: String
    /// Of its passage. Empty if it has none.
    package let digest: String
    package let note: String
    package let colour: Annotation.Colour?
    package let extent: ImportedNotes.Extent?
    package let time: Timestamp?

    package init(
        key: String, digest: String = "", note: String, colour: Annotation.Colour? = nil,
        extent: ImportedNotes.Extent? = nil, time: Timestamp? = nil
    ) {
        self.key = key
        self.digest = digest
        self.note = note
        self.colour = colour
        self.extent = extent
        self.time = time
    }

    package init(_ entry: ImportedNotes.Entry) {
        self.init(
            key: entry.key, digest: entry.passage.map { String(Digest.of($0).prefix(12)) } ?? "", note: entry.note,
            colour: entry.colour, extent: entry.extent, time: entry.changed ?? entry.added)
    }
}
