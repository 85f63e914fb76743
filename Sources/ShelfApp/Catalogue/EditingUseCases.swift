import Importing
import LibraryStore
import Model
import Support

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
        fields.file = finding.file
        fields.suggested = (finding.title, finding.authors, nil)
    }

    /// Keeps a new item, and indexes its pages.
    package func add(_ kind: Kind, _ fields: ItemFields) throws -> Item {
        var fields = fields
        fields.takeSuggestions()
        var draft = Item(title: "", content: .blank(kind))
        fields.apply(to: &draft)
        let item = try session.library.add(draft, typed: fields.given)
        session.indexing.indexPages(of: item)
        return item
    }

    /// The item as it stands, so that a form can show it.
    package func itemToEdit(_ selection: Selection, among kinds: [Kind]) throws -> Item {
        try ItemPicker(selection, among: kinds, in: session).item(toChange: true)
    }

    /// Changes an item, and indexes its pages if it has a new file.
    package func edit(_ old: Item, _ fields: ItemFields) throws -> Item {
        let item = try session.library.edit(old.id, fields.apply)
        if item.mainFile != old.mainFile { session.indexing.indexPages(of: item) }
        return item
    }

    /// A row that is not in the library yet is saved. An empty selection means what is playing or being read.
    package func favour(_ selection: Selection) throws -> [Item] {
        let numbers = selection.words.compactMap(ResultRows.number)
        var rows = numbers.count == selection.words.count ? try numbers.map(session.rows.row) : []
        if selection.operands.isEmpty, !selection.takesAll, let station = try session.playing.stationAsRow() {
            rows = [station]
        }
        guard rows.isEmpty else { return try session.saving.keep(rows, asFavourites: true) }
        return try session.library.setFavourite(true, chosenOrCurrent(selection))
    }

    package func unfavour(_ selection: Selection) throws -> [Item] {
        try session.library.setFavourite(false, chosenOrCurrent(selection))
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

    /// The user's, newest first.
    package func steps() throws -> [UndoStep] { try session.library.steps() }

    package func undo() throws -> UndoStep {
        let library = try session.library
        let agreed = session.operation.answers.stepToUndo
        let undone = try library.undo {
            if library.isAnothers($0) && $0.id != agreed { throw Question.whetherToUndo($0) }
        }
        guard let step = undone else {
            throw Failure(.notFound, "undo", because: "there is no change to take back", remedy: Self.stepsAdvice)
        }
        return step
    }

    package func redo() throws -> UndoStep {
        guard let step = try session.library.redo() else {
            throw Failure(
                .notFound, "redo", because: "nothing has been undone since the last change", remedy: Self.stepsAdvice)
        }
        return step
    }

    private static let stepsAdvice: String = "`undo --list` shows the changes."

    private func chosenOrCurrent(_ selection: Selection) throws -> [Int] {
        guard selection.operands.isEmpty else { return try ItemPicker(selection, in: session).ids() }
        let library = try session.library
        let station = try session.playing.stationAsRow()?.draft.flatMap(library.saved)
        guard !selection.takesAll, let id = try station?.id ?? library.currentPlace()?.book else {
            throw Misuse(
                selection.takesAll ? "--all needs a query" : "nothing is playing or being read, so it needs ITEMS")
        }
        return [id]
    }
}
