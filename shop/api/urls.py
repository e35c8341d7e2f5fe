from django.urls import path

from shop.api import views

urlpatterns = [
    path("shop/", views.ShopView.as_view()),
    path("shop/logo/", views.ShopLogoView.as_view()),
]
