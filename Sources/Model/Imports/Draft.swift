/// An item that is not yet kept. Parsers and services make drafts; the library cleans, checks and stores them.
package struct Draft: Equatable, Sendable {
    package var item: Item
    /// How its source knows it, so that importing it again finds the same item.
    package var origin: Origin?
    /// Where it stands in its source, for messages.
    package var line: Int?
    /// The title and authors were guessed from a file, so they replace nothing that a list has said.
    package var isGuessed: Bool = false
    /// Set for an item of Shelf's own export.
    package var history: ItemHistory?
    /// Set for a book that was made from one file.
    package var clues: FileClues?
    /// Set for a song whose audio file has been read.
    package var track: TrackClues?
    /// Those inside its files, or in its list. They go to whichever book the draft turns out to be.
    package var notes: [ImportedNotes] = []
    /// Set for a book of a BibTeX or CSL file.
    package var entry: BibliographyEntry?
    /// The key that its source cites it by, and then any others that lead to it.
    package var citationKeys: [String] = []

    package init(_ item: Item, origin: Origin? = nil, line: Int? = nil) {
        self.item = item
        self.origin = origin
        self.line = line
    }
}

extension Draft {
    /// What its details say, or else the name of its file.
    package var language: Language? { item.language ?? clues?.path.flatMap { Language(inNameOf: $0) } }
}
