import Model
import Support
import TestSupport
import Testing

@Suite struct TableTests {
    /// Each line at its height, with its cells at fixed places.
    private func blocks(_ lines: [(y: Double, cells: [String])]) throws -> [PageText.Block] {
        try Bench().text(
            of: lines.flatMap { y, cells in zip(cells, [72.0, 160, 400]).map { TestPDF.Line($0, x: $1, y: y) } }
        ).blocks
    }

    private let header: [String] = ["Knot", "Use", "Rank"]
    private let rows: [String] = [
        "Knot\tUse\tRank", "Bowline\tMakes a loop at the end of a rope that will not slip\tfirst",
        "Reef\tTies a sail\tlast",
    ]

    @Test func aCellOfSeveralLinesStaysOneCell() throws {
        let blocks = try blocks([
            (100, header), (113, ["Bowline", "Makes a loop at the end of a rope", "first"]),
            (126, ["", "that will not slip"]), (139, ["Reef", "Ties a sail", "last"]),
        ])
        #expect(blocks.map(\.text) == rows && blocks.allSatisfy { $0.kind == .table && $0.spans.isEmpty })
    }

    @Test func cellsMayStandAtHalfTheHeightOfTheirRow() throws {
        let blocks = try blocks([
            (100, header), (113, ["", "Makes a loop at the end of a rope"]), (119.5, ["Bowline", "", "first"]),
            (126, ["", "that will not slip"]), (139, ["Reef", "Ties a sail", "last"]),
        ])
        #expect(blocks.map(\.text) == rows)
    }

    @Test func roomBetweenRowsKeepsFullLinesTogether() throws {
        let blocks = try blocks([
            (100, header), (120, ["Round turn", "Holds a boat to a ring or to a", "one of the"]),
            (133, ["and hitches", "post", "best"]), (153, ["Reef", "Ties a sail", "last"]),
        ])
        #expect(blocks[safe: 1]?.text == "Round turn and hitches\tHolds a boat to a ring or to a post\tone of the best")
    }

    @Test func aLineThatWasEndedKeepsItsBreak() throws {
        let blocks = try blocks([
            (100, header), (113, ["Reef", "Sails", "last"]), (126, ["", "Parcels"]),
            (139, ["Bowline", "Makes a loop at the end of a rope", "first"]),
        ])
        #expect(blocks[safe: 1]?.text == "Reef\tSails Parcels\tlast")
        #expect(blocks[safe: 1]?.spans == [PageText.Span(.lineBreak, 10..<11)])
    }

    @Test func aTableWithACellOverTwoColumnsKeepsItsLines() throws {
        let blocks = try blocks([
            (100, ["The knots and what they are for", "", "Rank"]), (113, ["Reef", "Sails", "last"]),
            (126, ["Bowline", "Loops", "first"]),
        ])
        #expect(blocks.map(\.kind) == [.code, .code, .code])
    }
}
