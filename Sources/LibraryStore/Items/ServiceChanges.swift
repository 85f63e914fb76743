import Model
import Support
import TextTools

/// Changes that come from the online services and from downloads.
extension Library {
    /// Keeps results from a service as one undo step, and returns their items.
    /// - Parameters:
    ///   - kept: Items that the library has already, to be treated alike.
    ///   - lyrics: For those among them that are tracks without words.
    package func save(
        _ drafts: [Draft], alongWith kept: [Int] = [], giving lyrics: [Int: OfferedLyrics] = [:],
        asFavourites: Bool = false
    ) throws -> [Item] {
        try step {
            for (id, offer) in lyrics { _ = try give(offer, to: existingItem(id)) }
            let transaction = try ImportTransaction(library: self)
            let saved = try drafts.flatMap { draft -> [Int] in
                do {
                    let id = try transaction.keep(draft, from: listName(forSaving: draft))
                    return try id.map { [$0] } ?? transaction.finishList()
                } catch let refusal
                    as ImportTransaction.Refusal
                {
                    throw refusal.failure
                }
            }
            let ids = (saved + kept).uniqued()
            if asFavourites {
                try database.run("UPDATE item SET favourite = 1 WHERE id IN (SELECT value FROM \(each: ids))")
            }
            return try items(ids, withLyrics: true)
        } describedAs: {
            "\(drafts.isEmpty && lyrics.isEmpty ? "fav" : "save") \(Self.name($0))"
        }
    }

    /// A list may replace what it said before, so each further version of a song's lyrics is a list of its own.
    private func listName(forSaving draft: Draft) throws -> String {
        guard let song = try? draft.item.validated(), let lyrics = song.song?.lyrics,
            let first = try recall(.entry(song, in: "saved"))?.record,
            first.digest != OriginRecord(first.origin, saying: song).digest
        else { return "saved" }
        return "saved \(lyrics.fingerprint)"
    }

    /// Follows a directory's new addresses, by its keys, except where the user has set one. Returns what changed.
    ///
    /// This is no undo step: `undo` should take back what the user did last, not bring back a dead address.
    @discardableResult
    package func updateAddresses(_ addresses: [String: String], from source: String) throws -> [Item] {
        func moves() throws -> [(old: Item, new: Item)] {
            try addresses.sorted { $0.key < $1.key }.compactMap { key, url in
                guard let old = try recall(Origin(source: source, key: key)).flatMap({ try item($0.id) }),
                    old.kind == .station,
                    old.url != url, !old.editedFields.contains(.url)
                else { return nil }
                var new = old
                new.url = url
                return (try? new.validated()).map { (old, $0) }
            }
        }
        guard try !moves().isEmpty else { return [] }
        return try step {
            try moves().map { old, new in
                try update(old, to: new)
                return new
            }
        } describedAs: { _ in
            nil
        }
    }

    /// Gives items the files that were downloaded for them, as one undo step. An item removed meanwhile is left out.
    ///
    /// A file that is there is never replaced, and the main file changes only for a book that never had one.
    package func attach(_ files: [Int: ItemFile], pictures: [Int: Path]) throws {
        _ = try step {
            try items(Set(files.keys).union(pictures.keys).sorted(), withLyrics: true).map { old in
                var item = old
                if let file = files[old.id], !old.hasFileOnDisk(ofFormat: file.format) {
                    item.put(file)
                    if let main = old.mainFile, main.hash == nil, !main.path.exists { item.makeMain(file.format) }
                }
                if let picture = pictures[old.id] { item.picture.path = picture }
                try update(old, to: item)
                return item
            }
        } describedAs: {
            "fetch \(Self.name($0))"
        }
    }
}
