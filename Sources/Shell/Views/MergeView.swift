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
        let id: Int = merged.item.id
        if let spare = merged.leftovers.last(where: { $0.detail == Combination.filesDetail }) {
            let isBook: Bool = merged.item.kind == .book
            let room: String = isBook ? "A book has one file of each format" : "A song has one recording"
            remarks.append("\(room). The other stays on disk, and imports pass over it.")
            if isBook {
                remarks.append(
                    "`edit \(id) --file PATH` swaps the two, and `split \(id) \(FileFormat(of: Path(spare.value)).name)` "
                        + "makes it a book of its own again, with its place and bookmarks.")
            }
        }
        if merged.item.kind == .book,
            merged.leftovers.contains(where: { $0.detail == Combination.coversDetail && !Address.isWeb($0.value) })
        {
            remarks.append("`edit \(id) --cover PATH` swaps the covers.")
        }
        if merged.mayHaveShiftedPages {
            remarks.append("Its place and bookmarks keep their page numbers, which may differ in the file that stays.")
        }
        if merged.markedPlaceCount > 0 {
            remarks.append("Both had been started. One place stays, and the other is now a bookmark.")
        }
        return remarks + merged.lists.map { "The query of the list \($0.quoted) now has the id \(id)." }
    }

    private static func text(of leftover: Combination.Leftover) -> String {
        if [Combination.filesDetail, Combination.coversDetail].contains(leftover.detail),
            Path(leftover.value).isAbsolute
        {
            return Path(leftover.value).abbreviated.singleLine
        }
        return Address.withoutPassword(leftover.value).singleLine.truncated(to: longestValue)
    }
}
