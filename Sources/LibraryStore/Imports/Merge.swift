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

    /// - Parameters:
    ///   - lastSaid: What the same source said the last time, if it has named this item before.
    ///   - isNews: False if the source says just the same again.
    func into(_ old: Item, lastSaid: OriginRecord?, isNews: Bool) throws -> Item {
        var item = old
        item.isFavourite = old.isFavourite || (incoming.isFavourite && lastSaid == nil)
        if let file = incoming.mainFile, try adopts(file, for: old, sourceChanged: isNews && lastSaid != nil) {
            item.mainFile = file
        }
        if let others = incoming.book?.otherFiles, !old.editedFields.contains(.file), let main = item.mainFile {
            let all = ([main] + (old.book?.otherFiles ?? []) + others).uniqued(by: \.format)
            item.book?.otherFiles = all.dropFirst().sorted { $0.format.name < $1.format.name }
        }
        guard isNews else { return item }
        let replaces = try replacesFields(of: old, isKnownSource: lastSaid != nil)
        func take<Value>(_ field: Item.Field, _ value: WritableKeyPath<Item, Value>, isBlank: (Value) -> Bool) {
            guard !old.editedFields.contains(field), !isBlank(incoming[keyPath: value]) else { return }
            if replaces || isBlank(old[keyPath: value]) { item[keyPath: value] = incoming[keyPath: value] }
        }
        take(.title, \.title, isBlank: \.isEmpty)
        take(.url, \.url) { $0 == nil }
        if incoming.creators.map(\.nameKey) != old.creators.map(\.nameKey) {
            take(.creators, \.creators, isBlank: \.isEmpty)
        }
        if let lyrics = incoming.song?.lyrics, !old.editedFields.contains(.lyrics), takes(lyrics, for: old, replaces) {
            item.song?.lyrics = lyrics
        }
        item.tags = try tags(of: old, lastSaid: lastSaid)
        item.details.merge(incoming.details) { replaces ? $1 : $0 }
        item.picture = picture(of: old, replaces)
        if let mirrors = incoming.station?.mirrors.nonEmpty, replaces || old.station?.mirrors.isEmpty == true {
            item.station?.mirrors = mirrors
        }
        if replaces, let video = incoming.video {
            item.video?.description = video.description
            item.video?.published = video.published
        }
        return item
    }

    /// A source may correct what it said itself, and a list may correct a guess. Otherwise only blanks are filled.
    private func replacesFields(of old: Item, isKnownSource: Bool) throws -> Bool {
        if isKnownSource && !isGuessed { return true }
        let wasGuessed = try old.kind != .song && library.origins(of: old.id).allSatisfy { $0.origin.source == "file" }
        return wasGuessed && (!isGuessed || incoming.book?.file?.hash != old.book?.file?.hash)
    }

    private func adopts(_ file: ItemFile, for old: Item, sourceChanged: Bool) throws -> Bool {
        let isEdited = old.editedFields.contains(.file)
        guard let present = old.mainFile else { return !isEdited }
        if file.path == present.path { return file.hash != nil }
        guard file.hash == present.hash, file.hash != nil else {
            return !isEdited && (sourceChanged || (present.hash == nil && file.hash != nil))
        }
        // The same content in another place: it has moved, or Shelf has been asked to keep its own copy.
        return try library.folder.owns(file.path) || !library.isIntact(present)
    }

    private func takes(_ lyrics: Lyrics, for old: Item, _ replaces: Bool) -> Bool {
        guard let present = old.song?.lyrics, !lyrics.text.isEmpty else { return false }
        return replaces || present.text.isEmpty || (present.timedLines.isEmpty && !lyrics.timedLines.isEmpty)
    }

    /// Applies what the source has added and dropped since the last time, and leaves the user's own changes alone.
    /// A tag stays while another source still gives it.
    private func tags(of old: Item, lastSaid: OriginRecord?) throws -> [String] {
        if lastSaid == nil && old.editedFields.contains(.tags) { return old.tags }
        let before = Set((lastSaid?.tags ?? []).map(\.folded))
        var dropped = dropsTags ? before.subtracting(incoming.tags.map(\.folded)) : []
        if !dropped.isEmpty {
            // Another plain list may be this one under its old name, and the record that feeds share is no one's.
            let unsure = lastSaid?.origin.source == "list" ? ["feed", "list"] : ["feed"]
            let others = try library.origins(of: old.id).filter {
                $0.origin != lastSaid?.origin && !unsure.contains($0.origin.source)
            }
            dropped.subtract(others.flatMap(\.tags).map(\.folded))
        }
        let tags =
            old.tags.filter { !dropped.contains($0.folded) } + incoming.tags.filter { !before.contains($0.folded) }
        return Array(tags.uniqued(by: \.folded).prefix(Item.listLimit))
    }

    private func picture(of old: Item, _ replaces: Bool) -> Picture {
        let new = incoming.picture
        if new == Picture() { return old.picture }
        let isDownloadedAlready = new.path == nil && new.url == old.picture.url
        return old.picture == Picture() || (replaces && !isDownloadedAlready) ? new : old.picture
    }
}
