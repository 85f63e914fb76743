import Database
import Model
import Support
import TextTools

extension Item {
    private static let detailMark: String = "detail:"

    /// As `edit_mark` holds them: the fields that the user changed, and `detail:NAME` for each detail, with spaces between.
    /// A name is on one line, so a tab can stand for a space in it.
    var editMarks: String? {
        get {
            let details: [String] = editedDetails.map { name in
                Self.detailMark + (name.utf8.contains(0x20) ? name.replacing(" ", with: "\t") : name)
            }
            return (editedFields.map(\.rawValue) + details).sorted().joined(separator: " ").nonEmpty
        }
        set {
            editedFields = []
            editedDetails = []
            for bytes in (newValue ?? "").utf8.split(separator: 0x20) {
                if bytes.starts(with: Self.detailMark.utf8) {
                    let name: [UInt8] = bytes.dropFirst(Self.detailMark.utf8.count).map { $0 == 0x09 ? 0x20 : $0 }
                    editedDetails.insert(String(decoding: name, as: UTF8.self))
                } else if let field = Field(rawValue: String(decoding: bytes, as: UTF8.self)) {
                    editedFields.insert(field)
                }
            }
        }
    }

    /// Whether all else is the same, and with it the item's words and keys.
    func differsOnlyInDetails(from other: Item) -> Bool {
        var item: Item = self
        item.details = other.details
        item.editedDetails = other.editedDetails
        return item == other
    }

    func differsOnlyInDetailsAndLabels(from other: Item) -> Bool {
        var item: Item = self
        item.tags = other.tags
        item.creators = other.creators
        return item.differsOnlyInDetails(from: other)
    }
}

extension Library {
    func setEditMarks(_ marks: String?, of ids: [Int]) throws {
        try database.run(
            marks == nil
                ? "DELETE FROM edit_mark WHERE item IN (SELECT value FROM \(each: ids))"
                : """
                INSERT INTO edit_mark (item, edited) SELECT value, \(marks) FROM \(each: ids)
                WHERE true ON CONFLICT DO UPDATE SET edited = excluded.edited
                """)
    }
}
