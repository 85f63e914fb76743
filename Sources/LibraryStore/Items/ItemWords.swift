import Model
import Support
import TextTools

/// One row of `item_words`.
struct ItemWords: Sendable {
    let title: String
    var author: String
    var artist: String
    var tags: String
    let file: String

    init(of item: Item, in folder: LibraryFolder, madeBy split: (String) -> String = Words.joined(name:)) {
        let creators: String = split(item.creators.joined(separator: " "))
        title = split(item.title)
        author = item.kind == .song ? "" : creators
        artist = item.kind == .song ? creators : ""
        tags = split(item.tags.joined(separator: " "))
        // Shelf's own copies are named by their hash, which nobody looks for.
        file = item.book?.file.flatMap { folder.owns($0.path) ? nil : Words.joined($0.path.stem) } ?? ""
    }

    func before(_ change: LabelChange) -> ItemWords {
        var words: ItemWords = self
        if change.oldTags != change.item.tags { words.tags = Words.joined(name: change.oldTags.joined(separator: " ")) }
        if change.oldCreators != change.item.creators {
            let creators: String = Words.joined(name: change.oldCreators.joined(separator: " "))
            if change.item.kind == .song { words.artist = creators } else { words.author = creators }
        }
        return words
    }
}

/// An item as it is after a change of its tags or creators.
struct LabelChange: Sendable {
    let item: Item
    let oldTags: [String]
    let oldCreators: [String]
}

extension Item {
    /// Its row of `lyric_words`, if it has one.
    var lyricWords: String? { song?.lyrics.text.nonEmpty.map { Words.joined($0) } }
}
