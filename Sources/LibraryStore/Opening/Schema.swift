/// One change to the layout of `library.sqlite`. Migrations are appended, and never edited once released.
package struct Migration: Sendable {
    package let sql: String

    package init(_ sql: String) { self.sql = sql }
}

package enum Schema {
    /// A library's format is the number of these that it has had.
    package static let migrations: [Migration] = [.toFormat1, .toFormat2]

    /// "SHLF"
    static let applicationID: Int = 0x5348_4C46

    /// The tables whose first column is an item's id and whose rows make up that item.
    static let itemTables: [String] = [
        "item", "item_label", "field", "file", "book", "lyrics", "station", "video", "edit_mark",
    ]
    /// The tables that an undo step covers, in the order in which it is applied. Rows that can move to another item
    /// come first, or they would go with the item that they are leaving.
    static let recordedTables: [String] =
        ["origin", "annotation"] + itemTables + ["label", "place", "list", "list_item", "renaming"]
        + ["watched_folder", "watched_file", "imported_list", "imported_list_item", "imported_renaming"]
        + ["imported_note", "absorbed_book"]
}
