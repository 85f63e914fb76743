import Model
import Support
import TextTools

/// What the user should hear when a draft has met a book of the library, and the counts would not show it.
struct MergeRemarks {
    let library: Library
    let draft: Draft
    /// The draft's item, validated.
    let incoming: Item
    let source: String

    /// - Parameter isFirstMeeting: Whether this source has never named the book before.
    func on(_ old: Item, becoming book: Item, isFirstMeeting: Bool) throws -> [String] {
        guard book.kind == .book else { return [] }
        let changes: [String?] = [
            isFirstMeeting ? joinByISBN(old, book) : nil, isFirstMeeting ? editsLeftOut(of: book) : nil,
            replacement(in: old, book),
        ]
        return try changes.compactMap(\.self) + filesHeldElsewhere(than: book)
    }

    private var place: String { source + (draft.line.map { ", line \($0)" } ?? "") }

    /// Of an entry that Shelf exported and another program has changed.
    private func editsLeftOut(of book: Item) -> String? {
        guard draft.entry?.editedWork != nil else { return nil }
        let kept: [String] =
            (incoming.title == book.title ? [] : ["title"]) + (incoming.creators == book.creators ? [] : ["authors"])
            + incoming.details(differingFrom: book).filter { incoming.details[$0] != nil }.sorted()
        guard !kept.isEmpty else { return nil }
        return "\(place): the entry has been edited since it was exported, but \(Self.name(book)), keeps its own "
            + "\(kept.listed()). `edit \(book.id)` changes the book."
    }

    /// A list's entry and a file, which word the title quite differently.
    private func joinByISBN(_ old: Item, _ book: Item) -> String? {
        guard (incoming.mainFile?.hash == nil) != (old.mainFile?.hash == nil), let key = incoming.isbnKey,
            key == old.isbnKey, !incoming.isTitled(like: old)
        else { return nil }
        return "\(place): \(incoming.title.quoted) is taken for \(Self.name(old)), which has the same ISBN."
            + (book.title == old.title ? "" : " The book takes the new title.")
    }

    /// Another book may have been saved over one of several files.
    private func replacement(in old: Item, _ book: Item) -> String? {
        guard draft.isGuessed, book.files.count > 1, let file = incoming.mainFile,
            let before = old.file(ofFormat: file.format)?.hash, before != file.hash,
            book.file(ofFormat: file.format)?.hash == file.hash, !incoming.isTitled(like: old),
            book.title != old.title || incoming.isUnrelated(to: old)
        else { return nil }
        let others: [String] = book.files.map(\.format).filter { $0 != file.format }.map(\.description)
        return "\(source) now holds \(incoming.title.quoted), but the \(others.listed()) of book \(book.id) "
            + "may still be \(old.title.quoted). If they are two books, `split \(book.id) \(file.format.name)` sets them apart."
    }

    /// As when two records were merged in calibre. What the user has split or taken away needs no remark.
    private func filesHeldElsewhere(than book: Item) throws -> [String] {
        guard !draft.isGuessed else { return [] }
        return try incoming.files.filter { book.file(ofFormat: $0.format) == nil }.compactMap { file in
            guard let holder = try library.holder(of: file), holder.id != book.id,
                try !library.barredFormats(of: book.id).contains(file.format)
            else { return nil }
            return "\(file.path) is not added to \(Self.name(book)), since \(Self.name(holder)), has it. "
                + "If it belongs to book \(book.id), use `\(holder.command(toGiveUp: file.format))` and import again."
        }
    }

    private static func name(_ book: Item) -> String { "book \(book.id), \(book.title.quoted)" }
}

extension Item {
    /// What frees one of a book's files for another book.
    func command(toGiveUp format: FileFormat) -> String {
        files.count > 1 ? "edit \(id) --remove-file \(format.name)" : "remove \(id)"
    }
}
