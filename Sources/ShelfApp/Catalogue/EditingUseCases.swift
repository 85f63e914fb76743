import Formats
import Importing
import LibraryStore
import Model
import Support
import TextTools

/// The changes that a user makes by hand. Each is one undo step.
package struct EditingUseCases {
    let session: Session

    /// Inspects a book's file and puts it in the fields. An empty path clears the file.
    package func setFile(_ path: String, in fields: inout ItemFields) throws {
        guard !path.isEmpty else {
            fields.file = .some(nil)
            return
        }
        let finding = try FileInspector(library: session.library).examine(Path(path))
        fields.take(finding)
        fields.takeNotesAndRemarks(of: finding)
    }

    /// Inspects a further file for a book. One of a format that Shelf does not read is kept for `open`.
    package func addFile(_ path: String, to fields: inout ItemFields) throws {
        guard !path.isEmpty else { throw Misuse("the file to add has an empty name") }
        let finding = try FileInspector(library: session.library).examineOrKeep(Path(path))
        fields.addedFiles.append(finding.file)
        fields.takeNotesAndRemarks(of: finding)
    }

    /// Keeps a new item, and indexes its pages.
    package func add(_ kind: Kind, _ fields: ItemFields) throws -> Item {
        var fields = fields
        fields.takeSuggestions()
        let draft: Item = try fields.draft(kind)
        let origins: [OriginRecord] = fields.printedOrigins + draft.origins(ofGuessed: fields.guessed)
        let item = try keepingNotes(of: fields) {
            try session.library.add(draft, typed: fields.given, origins: origins, notes: $0)
        }
        session.indexing.indexPages(of: item)
        return item
    }

    /// Changes an item, and indexes its pages if it has a new file.
    package func edit(_ old: Item, _ fields: ItemFields) throws -> Item {
        let library = try session.library
        let item = try keepingNotes(of: fields) { notes in
            try keepingCover(of: fields) { try library.edit(old.id, notes: notes, $0.apply) }
        }
        if item.mainFile != old.mainFile { session.indexing.indexPages(of: item) }
        return item
    }

    /// Hands `change` the notes that stand in the files, and tells what came of them.
    func keepingNotes(of fields: ItemFields, _ change: (FileNotes) throws -> Item) throws -> Item {
        let notes = FileNotes(fields.notes, texts: session.importing.bookTexts())
        let item: Item = try change(notes)
        if !notes.tally.problems.isEmpty { session.operation.report(.problems(notes.tally.problems)) }
        let count: Int = notes.tally.addedCount
        if count > 0 {
            session.operation.report(.notice("Took \(count.counted("note")) from the file. See `notes \(item.id)`."))
        }
        return item
    }

    func keepingCover<Result>(of fields: ItemFields, _ change: (ItemFields) throws -> Result) throws -> Result {
        guard case let cover?? = fields.cover else { return try change(fields) }
        let picture = try PictureFile(checking: cover)
        return try session.library.addingFiles(keepingUnnamed: false) {
            var fields = fields
            fields.cover = try FileStore(folder: session.folder).keepCopy(
                of: cover, hash: Digest.of(file: cover), fileExtension: picture.fileExtension)
            return try change(fields)
        }
    }

    /// A row that is not in the library yet is saved. An empty selection means what is playing or being read.
    package func favour(_ selection: Selection) throws -> [Item] {
        let numbers = selection.words.compactMap(ResultRows.number)
        var rows = numbers.count == selection.words.count ? try numbers.map(session.rows.row) : []
        if selection.operands.isEmpty, !selection.takesAll, let playing = try session.playing.playingAsRow() {
            rows = [playing]
        }
        guard rows.isEmpty else { return try session.saving.keep(rows, asFavourites: true) }
        return try session.library.setFavourite(true, chosenOrCurrent(selection))
    }

    package func unfavour(_ selection: Selection) throws -> [Item] {
        try session.library.setFavourite(false, chosenOrCurrent(selection))
    }

    /// For a tap, which must not wait for an import. The item is as it will be once that has ended.
    package func give(_ opinion: Opinion, of id: Int) throws -> (item: Item, isPostponed: Bool) {
        try session.library.give(opinion, of: id)
    }

    package func tag(_ selection: Selection, adding added: [String], removing removed: [String]) throws -> [Item] {
        guard !(added + removed).flatMap(Item.split(tags:)).isEmpty else {
            throw Misuse("it needs --add or --remove with a tag")
        }
        return try session.library.retag(ItemPicker(selection, in: session).ids(), adding: added, removing: removed)
    }

    package func remove(_ selection: Selection) throws -> [Item] {
        try session.library.remove(ItemPicker(selection, in: session).ids())
    }

    private func chosenOrCurrent(_ selection: Selection) throws -> [Int] {
        guard selection.operands.isEmpty else { return try ItemPicker(selection, in: session).ids() }
        let library = try session.library
        let row: ResultRow? = try session.playing.playingAsRow()
        let playing: Int? = try row?.itemID ?? row?.draft.flatMap(library.saved)?.id
        guard !selection.takesAll, let id = try playing ?? library.currentPlace()?.book else {
            throw Misuse(
                selection.takesAll ? "--all needs a query" : "nothing is playing or being read, so it needs ITEMS")
        }
        return [id]
    }
}
