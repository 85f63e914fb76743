import Model
import Support
import TextTools

/// What a draft may change in an item that the library already has. It never overwrites an edit.
struct Merge {
    let library: Library
    let incoming: Item
    let isGuessed: Bool
    /// False if what was last said may have been said by another feed.
    var dropsTags: Bool = true
    var clues: FileClues?
    /// Origins hold tags as their sources spell them.
    var renamings: Renamings = Renamings([])
    /// Whether the book arrived in this same import, so that its main file is not settled.
    var choosesMainFile: Bool = false
    /// Whether the draft is of an item that was merged into this one, so that it may only fill blanks.
    var isAbsorbed: Bool = false

    /// - Parameters:
    ///   - lastSaid: What the same source said the last time, if it has named this item before.
    ///   - isNews: False if the source says just the same again.
    func into(_ old: Item, lastSaid: OriginRecord?, isNews: Bool) throws -> Item {
        var item = old
        item.isFavourite = old.isFavourite || (incoming.isFavourite && lastSaid == nil)
        for file in incoming.files { try takeFile(file, into: &item, sourceChanged: isNews && lastSaid != nil) }
        if try choosesMainFile || hasNothingToRead(old) { item.chooseMainFile() }
        item.takeEditedDetails(of: incoming)
        guard isNews else { return item }
        let replaces = try replacesFields(of: old, isKnownSource: lastSaid != nil)
        func take<Value>(_ field: Item.Field, _ value: WritableKeyPath<Item, Value>, isBlank: (Value) -> Bool) {
            guard !old.editedFields.contains(field), !isBlank(incoming[keyPath: value]) else { return }
            if replaces || isBlank(old[keyPath: value]) { item[keyPath: value] = incoming[keyPath: value] }
        }
        if try takesTitle(for: old, replaces), !old.editedFields.contains(.title) { item.title = incoming.title }
        take(.url, \.url) { $0 == nil }
        if incoming.creators.map(\.nameKey) != old.creators.map(\.nameKey) {
            take(.creators, \.creators, isBlank: \.isEmpty)
        }
        if let lyrics = incoming.song?.lyrics, !old.editedFields.contains(.lyrics), takes(lyrics, for: old, replaces) {
            item.song?.lyrics = lyrics
        }
        item.tags = try tags(of: old, lastSaid: lastSaid)
        let edited: Set<String> = item.editedDetails
        let before: Item = item
        item.details.merge(offeredDetails(for: item)) { replaces ? $1 : $0 }
        if try !mayChangeStatus(of: before, to: item.status, lastSaid: lastSaid) { item.restoreStatus(of: before) }
        if isGuessed && item.files.count > old.files.count && edited.isDisjoint(with: ["isbn", "other_isbns"]) {
            keepOtherISBN(of: replaces ? old : incoming, in: &item)
        }
        item.picture = picture(of: old, replaces)
        if let mirrors = incoming.station?.mirrors.nonEmpty, replaces || old.station?.mirrors.isEmpty == true {
            item.station?.mirrors = (mirrors + (try library.mergedMirrors(of: old))).uniqued()
        }
        if replaces, let video = incoming.video {
            item.video?.description = video.description
            item.video?.published = video.published
        }
        return item
    }

    private func offeredDetails(for item: Item) -> [String: String] {
        var details: [String: String] = incoming.details.filter { !item.editedDetails.contains($0.key) }
        if isAbsorbed, item.details["series"] ?? item.details["series_index"] != nil,
            item.details["series"]?.folded != incoming.details["series"]?.folded
        {
            details["series"] = nil
            details["series_index"] = nil
        }
        return details
    }

    /// A source may take back only a status that it gave itself.
    private func mayChangeStatus(of book: Item, to new: ReadingStatus?, lastSaid: OriginRecord?) throws -> Bool {
        guard let present = book.status, let new, new != present, present != .unread else { return true }
        if isAbsorbed { return false }
        guard new.isBehind(present) else { return true }
        // A reading site that still has a book on its list to read does not know that it has been opened here.
        guard let lastSaid, book.editedDetails.isDisjoint(with: ["finished", "date_read"]),
            new != .unread || book.book?.isStarted != true
        else { return false }
        if ReadingStatus(shelvedAs: lastSaid.tags) == present { return true }
        if lastSaid.tags.contains(where: { ReadingStatus(named: $0) == .unread }) { return false }
        // Without a shelf to show what it said, it is the giver only if there can be no other.
        return try !library.isMerged(book.id)
            && library.origins(of: book.id).map(\.origin).allSatisfy { origin in
                origin == lastSaid.origin || !(origin.isOfList || origin.source == Origin.archiveSource)
                    || lastSaid.origin.source == Origin.archiveSource
            }
    }

    /// A source may correct what it said itself, and a list may correct a guess. Otherwise only blanks are filled.
    private func replacesFields(of old: Item, isKnownSource: Bool) throws -> Bool {
        if isAbsorbed { return false }
        if isKnownSource && !isGuessed { return true }
        guard try old.kind != .song && library.isKnownOnlyFromFiles(old.id) else { return false }
        guard isGuessed else { return true }
        // Of a book's files, the one that describes it best speaks when it is new or has changed.
        guard let file = incoming.mainFile else { return old.mainFile?.hash != nil }
        return !old.files.contains { $0.hash == file.hash }
            && !otherFormats(in: old).contains { $0.format.describesBetter(than: file.format) }
    }

    /// Each format of a book may have an ISBN of its own.
    private func keepOtherISBN(of loser: Item, in item: inout Item) {
        guard let isbn = loser.details["isbn"], let key = loser.isbnKey, key != item.isbnKey else { return }
        let others: [String] = item.details["other_isbns"]?.split(separator: ",").map { String($0).trimmed } ?? []
        if !others.contains(isbn) { item.details["other_isbns"] = (others + [isbn]).joined(separator: ", ") }
    }

    private func otherFormats(in old: Item) -> [ItemFile] {
        old.files.filter { $0.format != incoming.mainFormat && $0.hash != nil }
    }

    /// Between two formats, a real title beats one that is a file's name, whichever has it.
    private func takesTitle(for old: Item, _ replaces: Bool) throws -> Bool {
        if clues?.isTitleFromName == true && old.files.isEmpty { return false }
        guard let clues, !otherFormats(in: old).isEmpty else { return replaces }
        let paths = (clues.path.map { [$0] } ?? []) + old.files.map(\.path)
        func isName(_ item: Item) -> Bool {
            let isSlug =
                item.title.contains { $0 == "-" || $0 == "_" } && !item.title.contains { $0.isUppercase || $0 == " " }
            return isSlug || item.seemsTitled(after: paths)
        }
        if clues.isTitleFromName || (isName(incoming) && !(replaces && isName(old))) { return false }
        return try replaces || (isName(old) && library.isKnownOnlyFromFiles(old.id))
    }

    /// A main file that Shelf has never read gives way to the best one, unless the user chose it or has a place in it.
    private func hasNothingToRead(_ old: Item) throws -> Bool {
        guard let main = old.mainFile, main.hash == nil, !old.editedFields.contains(.file),
            incoming.files.contains(where: { $0.hash != nil })
        else { return false }
        return try !FileFormat.readable.contains(main.format) || !main.path.exists
            || library.savedPlace(of: old.id, in: main.format) == nil
    }

    private func takeFile(_ file: ItemFile, into item: inout Item, sourceChanged: Bool) throws {
        let isEdited = item.editedFields.contains(.file)
        // What is at a path may turn out to be of another format than its name said.
        let sameFormat = item.kind == .book ? item.file(ofFormat: file.format) : item.mainFile
        let sameFile = item.files.first { $0.path == file.path || (file.hash != nil && $0.hash == file.hash) }
        if let present = sameFormat ?? sameFile {
            guard try adopts(file, over: present, isEdited: isEdited, sourceChanged: sourceChanged) else { return }
            return item.put(file, replacing: present.format)
        }
        guard item.mainFile != nil else {
            if !isEdited { item.put(file) }
            return
        }
        if isEdited, try library.barredFormats(of: item.id).contains(file.format) { return }
        if try library.holder(of: file) == nil { item.put(file) }
    }

    private func adopts(_ file: ItemFile, over present: ItemFile, isEdited: Bool, sourceChanged: Bool) throws -> Bool {
        let folder = library.folder
        if file.path == present.path { return file.hash != nil }
        // An export from another computer, or an old one, must not take a song's sound away.
        if incoming.kind == .song && present.path.exists && !file.path.exists { return false }
        if file.hash == nil && present.hash == nil && !FileFormat.readable.contains(file.format) {
            // A format that is only kept has no hash by which to follow it.
            if folder.owns(file.path) || folder.owns(present.path) { return folder.owns(file.path) && !isEdited }
            return !isEdited && (sourceChanged || (!present.path.exists && file.path.exists))
        }
        guard file.hash == present.hash, file.hash != nil else {
            let replacesLost = file.hash != nil && (present.hash == nil || (!isGuessed && !present.path.exists))
            return !isEdited && (sourceChanged || replacesLost)
        }
        // The same content in another place: it has moved, or Shelf has been asked to keep its own copy.
        return try folder.owns(file.path) || !library.isIntact(present)
    }

    private func takes(_ lyrics: Lyrics, for old: Item, _ replaces: Bool) -> Bool {
        guard let present = old.song?.lyrics, !lyrics.text.isEmpty else { return false }
        return replaces || present.text.isEmpty || (present.timedLines.isEmpty && !lyrics.timedLines.isEmpty)
    }

    /// Applies what the source has added and dropped since the last time, and leaves the user's own changes alone.
    /// A tag stays while another source still gives it.
    private func tags(of old: Item, lastSaid: OriginRecord?) throws -> [String] {
        if lastSaid == nil && old.editedFields.contains(.tags) { return old.tags }
        let before = Set((lastSaid?.tags ?? []).map { renamings.name($0, as: .tag).folded })
        var dropped = dropsTags ? before.subtracting(incoming.tags.map(\.folded)) : []
        if !dropped.isEmpty {
            // Another plain list may be this one under its old name, and the record that feeds share is no one's.
            let unsure = lastSaid?.origin.source == "list" ? ["feed", "list"] : ["feed"]
            let others = try library.origins(of: old.id).filter {
                $0.origin != lastSaid?.origin && !unsure.contains($0.origin.source)
            }
            dropped.subtract(others.flatMap(\.tags).map { renamings.name($0, as: .tag).folded })
        }
        let tags =
            old.tags.filter { !dropped.contains($0.folded) } + incoming.tags.filter { !before.contains($0.folded) }
        return Array(tags.uniqued(by: \.folded).prefix(Item.listLimit))
    }

    private func picture(of old: Item, _ replaces: Bool) -> Picture {
        let new = incoming.picture
        if new == Picture() || old.editedFields.contains(.cover) { return old.picture }
        let isDownloadedAlready = new.path == nil && new.url == old.picture.url
        let isReplaced: Bool = replaces && !isDownloadedAlready && !isCopy(old.picture, of: new)
        return old.picture == Picture() || isReplaced ? new : old.picture
    }

    /// The library's own copy outlasts its original, so it stays.
    private func isCopy(_ kept: Picture, of new: Picture) -> Bool {
        guard let copy = kept.path, let original = new.path, copy != original, copy.parent == library.folder.files
        else { return false }
        return (try? Digest.of(file: original)) == copy.stem
    }
}
