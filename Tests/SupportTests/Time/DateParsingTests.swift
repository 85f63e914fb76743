import Support
import TestSupport
import Testing

@Suite struct DateParsingTests {
    @Test(arguments: [
        ("2024-03-09", "2024-03-09T00:00:00Z"), ("2024/3/9", "2024-03-09T00:00:00Z"),
        ("2024-03-09 10:30", "2024-03-09T10:30:00Z"), ("2024-03-09 10:30:07.123456+00:00", "2024-03-09T10:30:07Z"),
    ])
    func aDateThatBeginsWithItsYearIsRead(text: String, expected: String) {
        #expect(Timestamp(parsing: text)?.iso8601 == expected)
    }

    @Test(arguments: [
        "2024-03-09T10:30+02:00", "2024-03-09 10:30 +0200", "2024-3-9T10:30:00+02", "2024-03-09T03:00-05:30",
        "2024-03-09T10:30:00.250+02:00", "2024-03-09T08:30Z",
    ])
    func aZoneCountsHoweverShortTheTimeIs(text: String) {
        #expect(Timestamp(parsing: text)?.iso8601 == "2024-03-09T08:30:00Z")
    }

    @Test(arguments: ["", "2024", "03/09/2024", "2024-13-01", "2024-03-09T10:99", "0101-01-01", "99999999999-1-1"])
    func anAmbiguousOrImpossibleDateIsNotGuessed(text: String) { #expect(Timestamp(parsing: text) == nil) }

    @Test(arguments: ["2024", "2024-03-09T10:30:00Z", "03/09/2024", "9. März 2024", "2024年3月"])
    func theYearIsFoundWhereverItStands(text: String) { #expect(Timestamp.year(in: text) == 2024) }

    @Test(arguments: ["", "0101-01-01T00:00:00+00:00", "03/09/24", "20240309"])
    func noYearIsMadeUp(text: String) { #expect(Timestamp.year(in: text) == nil) }

    @Test func anyTimeComesBackFromItsText() {
        var random = SeededGenerator(seed: 5)
        for _ in 0..<1000 {
            let time = Timestamp(seconds: .random(in: -30_000_000_000...250_000_000_000, using: &random))
            #expect(Timestamp(parsing: time.iso8601) == time)
        }
    }
}
