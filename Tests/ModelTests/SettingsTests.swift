import Model
import Testing

@Test func aSettingIsOverriddenByItsNameInCapitals() {
    #expect(Setting.lyricsOvhURL.variable == "SHELF_LYRICS_OVH_URL")
}
