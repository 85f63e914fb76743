import Database
import Model
import Support
import TextTools

/// A validated item with all that is derived from it, ready to insert. Any thread may make it.
struct NewItem: Sendable {
    let item: Item
    let columns: SQL
    let fields: [FieldRow]
    /// Only of a book.
    let workKey: String?
    /// Only of a song that has lyrics.
    let fingerprint: String?
    let words: ItemWords
    let lyricWords: String?

    init(_ item: Item, in folder: LibraryFolder) {
        self.item = item
        columns = item.columns(in: folder)
        fields = item.fieldRows
        workKey = item.kind == .book ? item.workKey : nil
        fingerprint = item.song?.lyrics.text.isEmpty == false ? item.contentKey : nil
        words = ItemWords(of: item, in: folder)
        lyricWords = item.lyricWords
    }
}

struct FieldRow: Sendable {
    let name: String
    let value: String
    let key: SQL
}

extension Item {
    static let columnNames: SQL = "title, favourite, added, picture_url, picture_path, title_key, sort_key"

    /// The values for `columnNames`.
    func columns(in folder: LibraryFolder) -> SQL {
        """
        \(title), \(isFavourite), \((added ?? .now).seconds), \(picture.url), \(picture.path.map(folder.stored)),
        \(title.folded), \(SortKey.of(title: title))
        """
    }

    var fieldRows: [FieldRow] { details.map { FieldRow(name: $0, value: $1, key: Library.key(ofField: $0, $1)) } }
}
