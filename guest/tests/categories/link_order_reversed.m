// Reversing the link order reverses which category wins.
// cc: link_order/Black.m link_order/White.m link_order/Cat.m
// run: --trace=attach,send --only '-[Cat sleep]'
// order: miss -> -[Cat(White) sleep] | methods: sleep sleep sleep. | -[Cat(White) sleep] | -[Cat(Black) sleep] | -[Cat sleep]
#import "link_order/main.m"
