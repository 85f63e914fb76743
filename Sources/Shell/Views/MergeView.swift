import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// What a merge made, and where each thing went that had no room.
struct MergeView {
    private static let longestValue: Int = 200

    let merged: MergedItems

    func show(on console: Console) throws {
        let item: Item = merged.item
        let formats: StyledText = item.files.isEmpty ? "" : item.formats
        let ids: String = merged.absorbed.map { String($0.id) }.listed()
        try console.say("Merged \(ids) into \(item.kind.rawValue) \(item.id): \(item.headline)\(formats)", hanging: 2)
        if !merged.leftovers.isEmpty {
            try console.say("What differed is kept in its details:")
            try Table.print([.fixed, .text(atLeast: 12)], indent: 2, on: console) { table in
                for leftover in merged.leftovers {
                    try table.row([StyledText(leftover.detail, .dim), StyledText(Self.text(of: leftover))])
                }
            }
        }
        for remark in remarks { try console.say(StyledText(remark)) }
        if console.isInteractive { console.hint("`undo` parts them again.") }
    }

    private var remarks: [String] {
        var remarks: [String] = []
        if let count = merged.item.station?.mirrors.nonEmpty?.count {
            remarks.append("It has \(count.counted("mirror")), tried when its own address fails.")
        }
        if merged.leftovers.contains(where: { $0.detail == Combination.filesDetail }) {
            let room: String =
                merged.item.kind == .book ? "A book has one file of each format" : "A song has one recording"
            remarks.append("\(room). The other stays on disk, and imports pass over it.")
        }
        if merged.mayHaveShiftedPages {
            remarks.append("Its place and bookmarks keep their page numbers, which may differ in the file that stays.")
        }
        if merged.markedPlaceCount > 0 {
            remarks.append("Both had been started. The later place stays, and the earlier is now a bookmark.")
        }
        return remarks
    }

    private static func text(of leftover: Combination.Leftover) -> String {
        if leftover.detail == Combination.filesDetail { return Path(leftover.value).abbreviated.singleLine }
        return Address.withoutPassword(leftover.value).singleLine.truncated(to: longestValue)
    }
}
