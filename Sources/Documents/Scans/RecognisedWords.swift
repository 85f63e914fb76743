/// The words in tesseract's table, which has a row for each block, paragraph, line and word.
struct RecognisedWords {
    /// Out of 100. What has no surer word in its line is a speck or part of a picture.
    private static let leastConfidence: Double = 30
    private static let confidenceOfText: Double = 55
    private static let fewestWordsToJudge: Int = 8

    let lines: [[PlacedWord]]
    /// Of its average word.
    let confidence: Double
    let isGibberish: Bool

    init(table: [UInt8]) {
        var found: [[(word: PlacedWord, confidence: Double)]] = [[]]
        for row in table.split(separator: 0x0A) {
            let cells = row.split(separator: 0x09, maxSplits: 11).map { String(decoding: $0, as: UTF8.self) }
            if cells.first == "4" { found.append([]) }
            guard cells.count == 12, cells[0] == "5" else { continue }
            let box = cells[6...9].map { Int(Int32($0) ?? 0) }
            let word = PlacedWord(cells[11], left: box[0], top: box[1], right: box[0] + box[2], bottom: box[1] + box[3])
            guard var word else { continue }
            word.block = Int(cells[2]) ?? 0
            found[found.count - 1].append((word, Double(cells[10]) ?? 0))
        }
        let confidences = found.joined().map(\.confidence)
        lines = found.filter { $0.contains { $0.confidence >= Self.leastConfidence } }.map { $0.map(\.word) }
        confidence = confidences.reduce(0, +) / Double(max(1, confidences.count))
        isGibberish = confidences.count >= Self.fewestWordsToJudge && confidence < Self.confidenceOfText
    }
}
