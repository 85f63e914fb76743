import Model
import Testing

@Test(
    arguments: [
        ("rating", "4.5", .number(4.5)), ("track", "3/12", .number(3)), ("year", "-44", .number(-44)),
        ("rating", "good", nil), ("pages", "1.2.3", nil), ("pages", String(repeating: "9", count: 400), nil),
        ("finished", "2026/3/9", .text("2026-03-09")), ("published", "1999", .text("1999")),
        ("published", "2026-03-09T10:00", .text("2026-03-09")), ("published", "9/3/2026", nil),
        ("series", "Côtes", .text("cotes")), ("mood", "calm", nil),
    ] as [(String, String, FieldType.Key?)])
func aDetailIsComparedAsItsType(name: String, value: String, key: FieldType.Key?) {
    #expect(FieldType(ofDetail: name)?.key(for: value) == key)
}
