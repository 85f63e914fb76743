import Importing
import LibraryStore
import Model
import Support
import TextTools

/// What came of adding something from another device.
package struct Addition {
    package enum Outcome: String {
        case added
        /// Its file has become another format of a book that was there, or its lyrics those of a track.
        case joined
    }

    package let item: Item
    package let outcome: Outcome
    /// The undo step. There is none if a lost copy was only put back.
    package let step: Int?
    package var notices: [String]
    /// Another item with its title and its authors or artist, beside which it now stands.
    package let namesake: Item?
}

/// The library has this very file.
package struct KnownFile: Error {
    package let book: Item
    package let failure: Failure
}

/// Adding for a client that may name no path, and that shares the undo steps with others.
extension EditingUseCases {
    /// Keeps a file as Shelf's own copy, and indexes its pages. It is never taken for anything but one book.
    /// - Parameter received: It is used up.
    package func addBook(uploaded received: Path, named name: String) throws -> Addition {
        let upload: Upload = try Upload(received, named: name)
        var remarks: [String] = []
        let operation: Operation = Operation(cancellation: session.operation.cancellation) { event in
            switch event {
            case .notice(let text), .hint(let text): remarks.append(text)
            case .warning(let failure): remarks.append(failure.description)
            case .problems(let problems): remarks += problems.map(\.message)
            default: break
            }
        }
        do {
            var addition: Addition = try session.run(operation) { try add(upload) }
            addition.notices = (addition.notices + remarks).map { upload.naming(in: $0) }
            return addition
        } catch let failure as Failure {
            throw upload.naming(in: failure)
        }
    }

    /// - Parameter lyrics: Plain, or with LRC time stamps, whose own title and artist fill what is left empty.
    package func addSong(title: String, artist: String, lyrics: String, tags: [String]) throws -> Addition {
        var fields: ItemFields = ItemFields()
        fields.title = title.singleLine.nonEmpty
        fields.creators = artist.singleLine.nonEmpty.map { [$0] }
        fields.tags = tags
        try fields.setLyrics(lyrics)
        return try addition(.added, of: fields) { try add(.song, fields) }
    }

    private func add(_ upload: Upload) throws -> Addition {
        let library: Library = try session.library
        let examined = try upload.examine(for: library)
        var finding: FileInspector.Finding = examined.finding
        let holder: Item? = try library.book(withHash: examined.stamp.hash)
        // The same file is welcome where the book has lost it.
        if let holder, holder.files.contains(where: { $0.hash == finding.file.hash && $0.path.exists }) {
            let failure: Failure = Failure(
                .duplicate, "add \(upload.name)", because: "the library has it already, as \(holder.title.quoted)",
                remedy: "")
            throw KnownFile(book: holder, failure: failure)
        }
        var fields: ItemFields = ItemFields()
        fields.takeNotesAndRemarks(of: finding)
        if finding.file.pageCount == nil && finding.facts?.hasDRM != true {
            fields.notices.append("It is locked with a password, so its pages cannot be searched.")
        }
        return try library.addingFiles(keepingUnnamed: false) {
            finding.file.path = try upload.keep(as: finding.file.format, stamp: examined.stamp, in: library)
            if let book = try holder ?? library.book(awaitingFileOf: finding.item) {
                fields.addedFiles = [finding.file]
                return try addition(.joined, of: fields) { try edit(book, fields) }
            }
            fields.take(finding)
            return try addition(.added, of: fields) { try add(.book, fields) }
        }
    }

    private func addition(_ outcome: Addition.Outcome, of fields: ItemFields, by change: () throws -> Item) throws
        -> Addition
    {
        let library: Library = try session.library
        let before: Int = try library.steps().first?.id ?? 0
        let item: Item = try change()
        let step: UndoStep? = try library.steps().first { $0.id > before && !library.isAnothers($0) }
        // Lyrics come without sound, so a song that has some was there before.
        let outcome: Addition.Outcome = item.song?.audio == nil ? outcome : .joined
        return Addition(
            item: item, outcome: outcome, step: step?.id, notices: fields.notices,
            namesake: outcome == .added ? try library.namesake(of: item) : nil)
    }
}
